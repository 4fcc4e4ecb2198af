/** Saves: their bytes and their JSON, and how an old one is matched to today's classes. */
@NullMarked
package dev.statecast.internal.save;

import org.jspecify.annotations.NullMarked;
