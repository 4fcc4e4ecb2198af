/** Lets a connection outlive its link, or join anew when it cannot. */
@NullMarked
package dev.statecast.internal.resume;

import org.jspecify.annotations.NullMarked;
