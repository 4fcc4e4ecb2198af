/** Adapters for libGDX's types, which generated code calls and games need not name. */
@NullMarked
package dev.statecast.gdx;

import org.jspecify.annotations.NullMarked;
