package dev.statecast.internal.model;

import dev.statecast.generated.Layer;
import org.jspecify.annotations.Nullable;

/**
 * What generated code says of one class.
 *
 * @param state null for a class that is only in the schema's {@link Listing}
 */
public record LayerSource(int number, Class<?> type, Layer<?> layer, @Nullable StateSource state) {}
