/** Grids, whose cells are channels that follow each connection's view. */
package dev.statecast.internal.grid;
