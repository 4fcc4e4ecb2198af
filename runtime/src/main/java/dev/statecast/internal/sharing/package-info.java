/** How a world tells a link which bytes of a frame other peers are sent too. */
@NullMarked
package dev.statecast.internal.sharing;

import org.jspecify.annotations.NullMarked;
