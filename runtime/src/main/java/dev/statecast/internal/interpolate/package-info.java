/** Smooths replicas for drawing. */
package dev.statecast.internal.interpolate;
