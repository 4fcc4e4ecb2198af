/** Turns rows into bytes and back, in protobuf or packed, and keeps each channel's journal. */
package dev.statecast.internal.encoding;
