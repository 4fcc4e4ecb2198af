/** A server and its bots in one process, and the check that the bots saw the truth. */
@NullMarked
package dev.statecast.sample.demo;

import org.jspecify.annotations.NullMarked;
