/** The ways of replicating the workload that are compared. */
@NullMarked
package dev.statecast.benchmarks.contenders;

import org.jspecify.annotations.NullMarked;
