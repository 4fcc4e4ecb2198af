/**
 * What generated code calls, and games do not. It is promised only to the processor of the same
 * version.
 */
@NullMarked
package dev.statecast.generated;

import org.jspecify.annotations.NullMarked;
