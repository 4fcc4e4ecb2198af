/** A schema as peers, saves and the lock file know it: names, numbers and wire types. */
@NullMarked
package dev.statecast.internal.schema;

import org.jspecify.annotations.NullMarked;
