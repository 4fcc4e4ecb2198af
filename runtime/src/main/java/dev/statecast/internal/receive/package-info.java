/** Decodes frames, applies them to replicas, and lets go of peers that have closed. */
@NullMarked
package dev.statecast.internal.receive;

import org.jspecify.annotations.NullMarked;
