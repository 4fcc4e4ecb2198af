/** The life of a world's own actors, and the diff that finds what the game has changed. */
package dev.statecast.internal.authority;
