/** The commands of {@link dev.statecast.sample.Main}. */
@NullMarked
package dev.statecast.sample.cli;

import org.jspecify.annotations.NullMarked;
