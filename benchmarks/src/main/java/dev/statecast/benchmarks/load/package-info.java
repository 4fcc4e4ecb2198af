/** A server under load from bots in a second process, over real TCP. */
@NullMarked
package dev.statecast.benchmarks.load;

import org.jspecify.annotations.NullMarked;
