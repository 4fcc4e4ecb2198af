/** The channels that the game has named, and peers' requests to subscribe to them. */
package dev.statecast.internal.channel;
