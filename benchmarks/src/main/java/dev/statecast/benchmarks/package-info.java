/** Runs every contender on the reference workload under JMH, and prints the ratios. */
@NullMarked
@Schema(include = RoomsSchema.class)
package dev.statecast.benchmarks;

import dev.statecast.rooms.RoomsSchema;
import dev.statecast.annotations.Schema;
import org.jspecify.annotations.NullMarked;
