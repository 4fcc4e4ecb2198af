/** The only code that names {@code jdk.jfr}, which Android lacks. */
@NullMarked
package dev.statecast.internal.jfr;

import org.jspecify.annotations.NullMarked;
