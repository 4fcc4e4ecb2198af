/** Shared with Statecast's own tests. It may change in any release. */
@NullMarked
package dev.statecast.testkit.internal;

import org.jspecify.annotations.NullMarked;
