/** Grids, whose cells are channels that follow each connection's view. */
@NullMarked
package dev.statecast.internal.grid;

import org.jspecify.annotations.NullMarked;
