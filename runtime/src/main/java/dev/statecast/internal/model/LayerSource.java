package dev.statecast.internal.model;

import dev.statecast.generated.Layer;

/** What generated code says of one marked class. */
public record LayerSource(int number, Class<?> type, Layer<?> layer, StateSource state) {}
