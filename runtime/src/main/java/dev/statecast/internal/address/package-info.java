/** Addresses as people type them, for the world and its transports. */
@NullMarked
package dev.statecast.internal.address;

import org.jspecify.annotations.NullMarked;
