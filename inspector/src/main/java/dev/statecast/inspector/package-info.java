/** A live web page of a world. Start at {@link dev.statecast.inspector.Inspector}. */
@NullMarked
package dev.statecast.inspector;

import org.jspecify.annotations.NullMarked;
