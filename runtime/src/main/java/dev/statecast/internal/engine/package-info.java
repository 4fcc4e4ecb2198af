/** Installs the features on the core. The facades in {@code dev.statecast} forward to it. */
@NullMarked
package dev.statecast.internal.engine;

import org.jspecify.annotations.NullMarked;
