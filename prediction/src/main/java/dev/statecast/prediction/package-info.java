/** A fixed step for a world, with client-side prediction and lag compensation. */
package dev.statecast.prediction;
