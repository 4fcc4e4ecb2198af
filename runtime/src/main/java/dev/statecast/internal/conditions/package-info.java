/** Makes links as slow and lossy as some network conditions say. */
@NullMarked
package dev.statecast.internal.conditions;

import org.jspecify.annotations.NullMarked;
