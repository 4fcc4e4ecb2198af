package dev.statecast.internal.model;

import dev.statecast.generated.Layer;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.value.Layout;

/** What generated code says of one marked class. */
public record LayerSource(
    int number,
    String name,
    Class<?> type,
    Layer<?> layer,
    Description description,
    Layout layout) {}
