/** The reference actors, and the seeded changes that every contender is given. */
@NullMarked
package dev.statecast.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
