/** Smooths replicas for drawing. */
@NullMarked
package dev.statecast.internal.interpolate;

import org.jspecify.annotations.NullMarked;
