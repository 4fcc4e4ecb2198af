/** Where the processor looks for the adapters of {@code org.joml}. */
@NullMarked
package dev.statecast.adapters.org.joml;

import org.jspecify.annotations.NullMarked;
