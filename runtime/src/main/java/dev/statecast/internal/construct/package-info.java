/** Makes the game's objects by their own constructors, and reaches their final fields. */
@NullMarked
package dev.statecast.internal.construct;

import org.jspecify.annotations.NullMarked;
