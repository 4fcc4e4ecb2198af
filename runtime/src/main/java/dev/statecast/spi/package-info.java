/** What generated code and transports call. Games have no need of it. */
@NullMarked
package dev.statecast.spi;

import org.jspecify.annotations.NullMarked;
