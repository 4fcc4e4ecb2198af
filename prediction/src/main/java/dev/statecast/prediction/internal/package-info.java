/** The parts of a simulation that its authority's side and its client's side share. */
package dev.statecast.prediction.internal;
