/**
 * An actor's channels and cell, in terms that outlive its world. Grids, saves and clusters share
 * it.
 */
@NullMarked
package dev.statecast.internal.placement;

import org.jspecify.annotations.NullMarked;
