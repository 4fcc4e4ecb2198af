/** Hands the authority over an actor to a peer, and takes it back. */
package dev.statecast.internal.loan;
