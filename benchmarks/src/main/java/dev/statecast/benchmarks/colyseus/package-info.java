/** The contender that runs on Node. Its scripts are in {@code src/main/js}. */
@NullMarked
package dev.statecast.benchmarks.colyseus;

import org.jspecify.annotations.NullMarked;
