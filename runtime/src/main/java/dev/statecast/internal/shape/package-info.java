/** Copies Java values into stored values, and back. */
package dev.statecast.internal.shape;
