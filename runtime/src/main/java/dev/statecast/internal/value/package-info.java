/** Stored values with their change stamps, and their protobuf form. Knows no game class. */
package dev.statecast.internal.value;
