/** Finds the copies of one actor in several servers' saves, and leaves one of them. */
package dev.statecast.internal.identity;
