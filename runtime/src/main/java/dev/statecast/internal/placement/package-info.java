/**
 * An actor's channels and cell, in terms that outlive its world. Grids, saves and clusters share
 * it.
 */
package dev.statecast.internal.placement;
