/** The {@code mem://} transport, between worlds in one JVM. */
package dev.statecast.internal.mem;
