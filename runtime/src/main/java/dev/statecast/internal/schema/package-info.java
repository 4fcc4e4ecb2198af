/** A schema's text form, the description: its parts, its parser, and how two of them compare. */
@NullMarked
package dev.statecast.internal.schema;

import org.jspecify.annotations.NullMarked;
