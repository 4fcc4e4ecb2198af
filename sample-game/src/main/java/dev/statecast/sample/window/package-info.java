/** The Swing client. All of it, the world's ticks too, runs on Swing's thread. */
@NullMarked
package dev.statecast.sample.window;

import org.jspecify.annotations.NullMarked;
