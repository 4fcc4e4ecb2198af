/**
 * The client's side of a simulation: it sends inputs, runs ahead, and replays when it was wrong.
 */
@NullMarked
package dev.statecast.prediction.internal.client;

import org.jspecify.annotations.NullMarked;
