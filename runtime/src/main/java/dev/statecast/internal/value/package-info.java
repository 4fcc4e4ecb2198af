/** Stored values with their change stamps, and their protobuf form. Knows no game class. */
@NullMarked
package dev.statecast.internal.value;

import org.jspecify.annotations.NullMarked;
