/** One run that measures every goal, and its tables and chart. */
@NullMarked
package dev.statecast.benchmarks.goals;

import org.jspecify.annotations.NullMarked;
