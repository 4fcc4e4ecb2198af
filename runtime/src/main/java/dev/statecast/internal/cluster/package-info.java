/** Several servers that share one world, and their clients' links to all of them. */
package dev.statecast.internal.cluster;
