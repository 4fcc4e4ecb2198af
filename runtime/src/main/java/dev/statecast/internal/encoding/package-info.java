/** Turns rows into bytes and back, in protobuf or packed, and keeps each channel's journal. */
@NullMarked
package dev.statecast.internal.encoding;

import org.jspecify.annotations.NullMarked;
