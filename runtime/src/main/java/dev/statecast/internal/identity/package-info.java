/**
 * Tells that several servers' saves hold one actor, and leaves one copy of it. Saves and clusters
 * share it.
 */
@NullMarked
package dev.statecast.internal.identity;

import org.jspecify.annotations.NullMarked;
