/** Decodes frames, applies them to replicas, and lets go of peers that have closed. */
package dev.statecast.internal.receive;
