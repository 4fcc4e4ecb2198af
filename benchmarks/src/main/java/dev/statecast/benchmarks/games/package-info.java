/** Workloads that are closer to real games: walkers, vectors, a log and an inventory. */
@NullMarked
package dev.statecast.benchmarks.games;

import org.jspecify.annotations.NullMarked;
