package dev.statecast.internal.model;

import dev.statecast.internal.schema.Description;
import dev.statecast.internal.value.Layout;
import dev.statecast.spi.Layer;

/** What generated code says of one marked class. */
public record LayerSource(
    int number,
    String name,
    Class<?> type,
    Layer<?> layer,
    Description description,
    Layout layout) {}
