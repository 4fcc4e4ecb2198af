/** The rules. They change plain fields, and the world finds and sends the changes. */
@NullMarked
package dev.statecast.sample.server;

import org.jspecify.annotations.NullMarked;
