/** Runs the rules on a server, and ahead of it on a client. */
@NullMarked
package dev.statecast.arena.net;

import org.jspecify.annotations.NullMarked;
