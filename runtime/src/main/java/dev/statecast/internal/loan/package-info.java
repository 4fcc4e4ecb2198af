/** Hands the authority over an actor to a peer, and takes it back. */
@NullMarked
package dev.statecast.internal.loan;

import org.jspecify.annotations.NullMarked;
