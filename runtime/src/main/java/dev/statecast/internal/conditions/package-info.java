/** Simulates lag, loss and a bandwidth cap on a link. */
package dev.statecast.internal.conditions;
