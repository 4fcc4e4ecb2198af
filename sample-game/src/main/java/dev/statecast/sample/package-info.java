/** A small online role-playing world. Start at {@link dev.statecast.sample.Main}. */
@NullMarked
package dev.statecast.sample;

import org.jspecify.annotations.NullMarked;
