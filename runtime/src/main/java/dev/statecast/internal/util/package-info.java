/** Collections of ints that do not box. */
@NullMarked
package dev.statecast.internal.util;

import org.jspecify.annotations.NullMarked;
