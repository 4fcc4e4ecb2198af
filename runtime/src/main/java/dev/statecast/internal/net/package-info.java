/** Connections: links, the handshake, and the limits on what each peer may send and hold. */
package dev.statecast.internal.net;
