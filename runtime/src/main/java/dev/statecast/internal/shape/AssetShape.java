package dev.statecast.internal.shape;

import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/** An object that each world has for itself, stored as its id. */
public final class AssetShape<T> extends ValueShape<T> {
  private static final ValueShape<String> ID = new ImmutableShape<>(String.class);

  private final Class<?> listed;
  private final Class<?> declared;

  /** {@code declared} is the class that the schema lists, or a subtype of it. */
  public AssetShape(Class<?> listed, Class<?> declared) {
    this.listed = listed;
    this.declared = declared;
  }

  @Override
  void capture(@Nullable T value, Rows rows, int row, Field field, Context context) {
    ID.capture(
        value == null ? null : context.assets.idOf(listed, value), rows, row, field, context);
  }

  @Override
  @SuppressWarnings("unchecked") // Only T's own type arguments go unchecked.
  @Nullable T restore(
      Rows rows, int row, Field field, @Nullable T current, boolean inPlace, Context context) {
    if (!(rows.object(row, field) instanceof String id)) {
      return null;
    }
    Object asset = context.assets.find(listed, id);
    if (!declared.isInstance(asset)) {
      throw new IllegalArgumentException(
          "its id is that of a "
              + asset.getClass().getName()
              + " here, not of a "
              + declared.getName());
    }
    return (T) asset;
  }
}
