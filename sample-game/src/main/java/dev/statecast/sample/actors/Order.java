package dev.statecast.sample.actors;

import dev.statecast.sample.data.Spot;

/**
 * A player's input for one step: their last click. It names a place and no pace, so no client can
 * make a hero faster. Each step repeats it, since the inputs from while a link is down never run.
 *
 * @param click rises with each click, and is 0 before the first
 */
public record Order(int click, Spot goal) {}
