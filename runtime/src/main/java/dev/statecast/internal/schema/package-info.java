/** A schema's text form, the description: its parts, its parser, and how two of them compare. */
package dev.statecast.internal.schema;
