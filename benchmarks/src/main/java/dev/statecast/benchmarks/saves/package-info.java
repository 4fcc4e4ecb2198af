/** The ways to save and load the reference workload. */
@NullMarked
package dev.statecast.benchmarks.saves;

import org.jspecify.annotations.NullMarked;
