/** Events and RPCs: posting them, routing them, and running those that arrive. */
package dev.statecast.internal.call;
