/** Lets a connection outlive its link, or join anew when it cannot. */
package dev.statecast.internal.resume;
