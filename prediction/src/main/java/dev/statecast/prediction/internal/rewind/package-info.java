/** The past of an authority's actors, for hit tests on what a client drew. */
@NullMarked
package dev.statecast.prediction.internal.rewind;

import org.jspecify.annotations.NullMarked;
