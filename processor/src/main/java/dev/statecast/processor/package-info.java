/** The annotation processor: it reads marked classes into records, checks them, and writes code. */
@NullMarked
package dev.statecast.processor;

import org.jspecify.annotations.NullMarked;
