/**
 * Writes actors into a save or JSON, and loads them into today's classes. Start at {@code Saves}.
 */
@NullMarked
package dev.statecast.internal.save;

import org.jspecify.annotations.NullMarked;
