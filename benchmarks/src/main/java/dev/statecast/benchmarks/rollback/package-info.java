/** What the state history of a match costs, against snapshots. */
@NullMarked
package dev.statecast.benchmarks.rollback;

import org.jspecify.annotations.NullMarked;
