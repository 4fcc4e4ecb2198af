/** The {@code mem://} transport, between worlds in one JVM. */
@NullMarked
package dev.statecast.internal.mem;

import org.jspecify.annotations.NullMarked;
