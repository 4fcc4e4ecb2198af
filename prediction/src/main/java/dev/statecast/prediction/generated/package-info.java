/** What generated code calls. It is promised only to the processor of the same version. */
@NullMarked
package dev.statecast.prediction.generated;

import org.jspecify.annotations.NullMarked;
