/** A top-down shooter with prediction. Start at {@link dev.statecast.arena.rules.Fighter}. */
@NullMarked
package dev.statecast.arena;

import org.jspecify.annotations.NullMarked;
