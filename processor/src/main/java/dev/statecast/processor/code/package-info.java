/** Java source text: expressions, blocks of lines, and the file that prints them. */
@NullMarked
package dev.statecast.processor.code;

import org.jspecify.annotations.NullMarked;
