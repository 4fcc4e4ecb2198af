/**
 * What a transport implements; games have no need of it. {@link dev.statecast.spi.Table} alone
 * serves generated code, on the terms of {@link dev.statecast.generated}.
 */
@NullMarked
package dev.statecast.spi;

import org.jspecify.annotations.NullMarked;
