/** Addresses as people type them, for the world and its transports. */
package dev.statecast.internal.address;
