/** The mistakes that a user can make, and how they are reported. */
@NullMarked
package dev.statecast.processor.check;

import org.jspecify.annotations.NullMarked;
