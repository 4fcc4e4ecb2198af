/** Protobuf's encoding, over reused byte arrays. */
@NullMarked
package dev.statecast.internal.wire;

import org.jspecify.annotations.NullMarked;
