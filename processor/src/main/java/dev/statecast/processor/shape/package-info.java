/** The kinds of value. Each knows its wire type and the code that compares and copies it. */
@NullMarked
package dev.statecast.processor.shape;

import org.jspecify.annotations.NullMarked;
