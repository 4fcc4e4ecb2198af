/** A strict JSON parser whose values know where in the text they are. */
package dev.statecast.internal.json;
