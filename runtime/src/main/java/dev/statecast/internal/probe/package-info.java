/** The read-only view of a world that the inspector and the testkit use. */
package dev.statecast.internal.probe;
