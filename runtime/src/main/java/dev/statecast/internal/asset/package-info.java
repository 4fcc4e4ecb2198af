/** The objects that each world has for itself, by their ids. */
@NullMarked
package dev.statecast.internal.asset;

import org.jspecify.annotations.NullMarked;
