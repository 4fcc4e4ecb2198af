/** What predicting, rolling back and rewinding cost. */
@NullMarked
package dev.statecast.benchmarks.prediction;

import org.jspecify.annotations.NullMarked;
