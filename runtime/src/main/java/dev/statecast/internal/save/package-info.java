/** Writes actors into a save or JSON, and loads them into today's classes. See {@code Saves}. */
package dev.statecast.internal.save;
