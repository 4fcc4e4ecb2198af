/** Simulates lag, loss and a bandwidth cap on a link. */
@NullMarked
package dev.statecast.internal.conditions;

import org.jspecify.annotations.NullMarked;
