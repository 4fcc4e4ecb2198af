/** What exists and who is to see it: actors, their rows, channels and subscriptions. */
package dev.statecast.internal.state;
