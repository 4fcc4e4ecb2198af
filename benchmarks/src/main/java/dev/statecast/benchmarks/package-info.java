/** Runs every contender on the reference workload under JMH, and prints the ratios. */
@NullMarked
@Schema
package dev.statecast.benchmarks;

import dev.statecast.annotations.Schema;
import org.jspecify.annotations.NullMarked;
