/** A world's schema, limits and clock, and how it reports errors and warnings. */
package dev.statecast.internal.environment;
