/**
 * The state of a whole world, step by step: undoing steps, checksums, snapshots, and finding where
 * two worlds differ. Start at {@code WorldHistory}.
 */
@NullMarked
package dev.statecast.prediction.internal.rollback;

import org.jspecify.annotations.NullMarked;
