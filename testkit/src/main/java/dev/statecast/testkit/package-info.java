/**
 * What a game tests itself with: {@link dev.statecast.testkit.TestNetwork} for its replication, and
 * {@link dev.statecast.testkit.SchemaSources} for changes to its schema.
 */
@NullMarked
package dev.statecast.testkit;

import org.jspecify.annotations.NullMarked;
