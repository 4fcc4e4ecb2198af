/**
 * The authority's side of a simulation: it runs clients' inputs, and reports how far it has come.
 */
@NullMarked
package dev.statecast.prediction.internal.authority;

import org.jspecify.annotations.NullMarked;
