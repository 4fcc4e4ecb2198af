/** All that the server and its clients share: the replicated classes, their RPCs and the events. */
@NullMarked
package dev.statecast.sample.actors;

import org.jspecify.annotations.NullMarked;
