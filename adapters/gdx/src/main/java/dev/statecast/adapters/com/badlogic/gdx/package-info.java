/** Where the processor looks for the adapters of {@code com.badlogic.gdx}. */
@NullMarked
package dev.statecast.adapters.com.badlogic.gdx;

import org.jspecify.annotations.NullMarked;
