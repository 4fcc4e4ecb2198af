/** Builds the core's parts, and runs them in the order of a tick. */
package dev.statecast.internal.tick;
