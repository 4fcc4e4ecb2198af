package dev.statecast.internal.shape;

import dev.statecast.internal.construct.Instantiator;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import org.jspecify.annotations.Nullable;

/**
 * A stored struct's values, for its constructor. An inner class of a struct belongs to the struct
 * that it is found in.
 *
 * @param root the row of the first class of its family
 */
record StructArguments(StructLevel made, Rows root, Context context)
    implements Instantiator.Arguments {
  private record Place(StructLevel level, Rows row, Field field) {}

  @Override
  public boolean has(String name) {
    Place place = find(name);
    return place == null ? name.equals(Instantiator.OUTER) : place.row.stamp(0, place.field) != 0;
  }

  @Override
  public @Nullable Object get(String name) {
    Place place = find(name);
    return place == null
        ? context.enclosingStruct
        : RowCursor.valueOf(
            place.level.struct.shape(place.field.index), place.row, 0, place.field, context);
  }

  private @Nullable Place find(String name) {
    for (StructLevel level = made; level != null; level = level.parent) {
      Rows row = level.rowIn(root);
      for (Field field : row.layout.fields) {
        if (field.member.name().equals(name)) {
          return new Place(level, row, field);
        }
      }
    }
    return null;
  }
}
