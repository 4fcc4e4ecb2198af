/**
 * Writes actors into a save or JSON, and loads them into today's classes. Start at {@code Saves}.
 */
package dev.statecast.internal.save;
