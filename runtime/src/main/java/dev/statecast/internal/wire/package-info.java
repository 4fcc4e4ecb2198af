/** Protobuf's encoding, over reused byte arrays. */
package dev.statecast.internal.wire;
