/** What a server's frame costs with many connections, and with many dormant actors. */
@NullMarked
package dev.statecast.benchmarks.interest;

import org.jspecify.annotations.NullMarked;
