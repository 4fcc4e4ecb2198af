/** The templates that a designer edits, and their file. */
@NullMarked
package dev.statecast.sample.data;

import org.jspecify.annotations.NullMarked;
