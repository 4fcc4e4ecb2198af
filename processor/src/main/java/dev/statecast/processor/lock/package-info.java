/** Takes the numbers from a lock file, checks the sources against it, and updates it. */
@NullMarked
package dev.statecast.processor.lock;

import org.jspecify.annotations.NullMarked;
