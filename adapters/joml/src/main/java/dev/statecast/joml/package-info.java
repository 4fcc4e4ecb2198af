/** Adapters for JOML's types, which generated code calls and games need not name. */
@NullMarked
package dev.statecast.joml;

import org.jspecify.annotations.NullMarked;
