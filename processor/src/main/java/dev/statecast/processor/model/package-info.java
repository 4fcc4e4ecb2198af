/** What the readers find and the writers are given. Nothing here refers to a compiler's objects. */
@NullMarked
package dev.statecast.processor.model;

import org.jspecify.annotations.NullMarked;
