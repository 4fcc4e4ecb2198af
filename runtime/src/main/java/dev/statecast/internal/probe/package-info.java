/** The read-only view of a world that the inspector and the testkit use. */
@NullMarked
package dev.statecast.internal.probe;

import org.jspecify.annotations.NullMarked;
