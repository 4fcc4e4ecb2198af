package dev.statecast.internal.tick;

import dev.statecast.Limits;
import dev.statecast.NetworkConditions;
import dev.statecast.spi.Transport;
import java.util.List;
import java.util.function.LongSupplier;

/** The values of a {@code WorldOptions} that the core's parts are built with. */
public record Settings(
    int connectionId,
    int connectionIdCount,
    Limits limits,
    LongSupplier nanoClock,
    List<Transport> transports,
    NetworkConditions conditions,
    boolean packs,
    int diffThreads) {}
