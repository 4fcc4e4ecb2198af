/** The channels that the game has named, and peers' requests to subscribe to them. */
@NullMarked
package dev.statecast.internal.channel;

import org.jspecify.annotations.NullMarked;
