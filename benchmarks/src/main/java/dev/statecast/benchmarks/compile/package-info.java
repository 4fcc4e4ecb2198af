/** What the processor adds to a compile. */
@NullMarked
package dev.statecast.benchmarks.compile;

import org.jspecify.annotations.NullMarked;
