/** A player's side of the game, for people and for bots. */
@NullMarked
package dev.statecast.sample.client;

import org.jspecify.annotations.NullMarked;
