/** Several servers that share one world, and their clients' links to all of them. */
@NullMarked
package dev.statecast.internal.cluster;

import org.jspecify.annotations.NullMarked;
