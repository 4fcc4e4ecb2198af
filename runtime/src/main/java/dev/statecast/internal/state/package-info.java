/** What exists and who is to see it: actors, their rows, channels and subscriptions. */
@NullMarked
package dev.statecast.internal.state;

import org.jspecify.annotations.NullMarked;
