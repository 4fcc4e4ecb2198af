/** Micrometer's meters for a world. Start at {@link dev.statecast.micrometer.WorldMetrics}. */
@NullMarked
package dev.statecast.micrometer;

import org.jspecify.annotations.NullMarked;
