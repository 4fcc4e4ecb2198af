/** What the gateway module shares with the transports here. Not for games. */
@NullMarked
package dev.statecast.transport.shared;

import org.jspecify.annotations.NullMarked;
