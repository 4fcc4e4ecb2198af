/** The schema as a .proto file and as its descriptor set. */
@NullMarked
package dev.statecast.processor.proto;

import org.jspecify.annotations.NullMarked;
