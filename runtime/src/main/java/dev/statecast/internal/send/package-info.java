/** Builds and sends each peer's frames. */
package dev.statecast.internal.send;
