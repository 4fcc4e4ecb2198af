/** Events and RPCs: posting them, routing them, and running those that arrive. */
@NullMarked
package dev.statecast.internal.call;

import org.jspecify.annotations.NullMarked;
