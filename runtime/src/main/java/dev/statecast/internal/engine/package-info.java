/** Installs the features on the core. The facades in {@code dev.statecast} forward to it. */
package dev.statecast.internal.engine;
