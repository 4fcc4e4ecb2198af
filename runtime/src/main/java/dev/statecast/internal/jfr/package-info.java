/**
 * Reports ticks to the flight recorder. No other package names {@code jdk.jfr}, which Android
 * lacks.
 */
package dev.statecast.internal.jfr;
