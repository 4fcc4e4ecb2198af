/** Runs the rules on a server, and ahead of it on a client; or on every peer of a match. */
@NullMarked
package dev.statecast.arena.net;

import org.jspecify.annotations.NullMarked;
