/** What a game calls. Start at {@link dev.statecast.World}. */
@NullMarked
package dev.statecast;

import org.jspecify.annotations.NullMarked;
