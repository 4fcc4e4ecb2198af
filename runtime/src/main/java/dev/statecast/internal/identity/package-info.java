/**
 * Tells that several servers' saves hold one actor, and leaves one copy of it. Saves and clusters
 * share it.
 */
package dev.statecast.internal.identity;
