/** A fixed step for a world, with prediction, lag compensation, rollback and lock-step. */
@NullMarked
package dev.statecast.prediction;

import org.jspecify.annotations.NullMarked;
