/** A strict JSON parser whose values know where in the text they are. */
@NullMarked
package dev.statecast.internal.json;

import org.jspecify.annotations.NullMarked;
