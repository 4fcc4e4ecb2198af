/** The insertions and removals in a list: finding them, numbering them, and what they move. */
package dev.statecast.internal.edit;
