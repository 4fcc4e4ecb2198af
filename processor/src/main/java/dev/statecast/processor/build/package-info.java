/** What outlasts a round or a compilation: the classes known so far, and the files written. */
@NullMarked
package dev.statecast.processor.build;

import org.jspecify.annotations.NullMarked;
