/**
 * Reports ticks to the flight recorder. No other package names {@code jdk.jfr}, which Android
 * lacks.
 */
@NullMarked
package dev.statecast.internal.jfr;

import org.jspecify.annotations.NullMarked;
