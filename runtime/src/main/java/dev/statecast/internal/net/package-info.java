/** Connections: links, the handshake, and the limits on what each peer may send and hold. */
@NullMarked
package dev.statecast.internal.net;

import org.jspecify.annotations.NullMarked;
