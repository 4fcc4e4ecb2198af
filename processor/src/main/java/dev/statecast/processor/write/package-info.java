/** One writer for each generated Java class. */
@NullMarked
package dev.statecast.processor.write;

import org.jspecify.annotations.NullMarked;
