/** The annotations with which a game marks what it replicates. */
@NullMarked
package dev.statecast.annotations;

import org.jspecify.annotations.NullMarked;
