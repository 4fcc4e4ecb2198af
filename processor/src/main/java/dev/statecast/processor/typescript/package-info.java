/** The schema as TypeScript, for the package {@code @statecast/client}. */
@NullMarked
package dev.statecast.processor.typescript;

import org.jspecify.annotations.NullMarked;
