/** What many rooms cost a server, at one time and one after another. */
@NullMarked
package dev.statecast.benchmarks.rooms;

import org.jspecify.annotations.NullMarked;
