/** The parts of a simulation that its authority's side and its client's side share. */
@NullMarked
package dev.statecast.prediction.internal;

import org.jspecify.annotations.NullMarked;
