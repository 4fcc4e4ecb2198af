package dev.statecast.internal.shape;

import dev.statecast.internal.schema.Member;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A stored struct's values, for its constructor. */
final class StructArguments extends StoredArguments {
  private record Place(StructLevel level, Rows row, Field field) {
    boolean holdsOuterStruct() {
      return level.struct.shape(field.index) instanceof OuterShape;
    }
  }

  private final StructLevel made;

  /** The row of the first class of its family. */
  private final Rows root;

  StructArguments(StructLevel made, Rows root, Context context) {
    super(context);
    this.made = made;
    this.root = root;
  }

  @Override
  public boolean has(String name) {
    Place place = find(name);
    return name.equals(Member.OUTER) || (place != null && place.row.stamp(0, place.field) != 0);
  }

  @Override
  public @Nullable Object get(String name) {
    return name.equals(Member.OUTER) ? outer() : valueAt(Objects.requireNonNull(find(name)));
  }

  private @Nullable Object outer() {
    int unmadeBefore = context.enclosingStructs.unmadeOuters();
    Place place = outerOf(made);
    noteOuters(made.parent);
    Object outer =
        place != null
            ? valueAt(place)
            : context.enclosingStructs.impliedOuter(
                made.type.getDeclaredConstructors()[0].getParameterTypes()[0]);
    boolean mayCome =
        context.enclosingStructs.unmadeOuters() != unmadeBefore
            || (place != null && !place.holdsOuterStruct());
    if (outer == null && !mayCome && made.outerField != null) {
      context.onWarning.accept(made.outerField.warning);
    }
    return outer;
  }

  /** Builds the outer instances of the superclasses, in the order in which they were copied. */
  private void noteOuters(@Nullable StructLevel level) {
    if (level != null) {
      noteOuters(level.parent);
      Place place = outerOf(level);
      if (place != null && place.holdsOuterStruct()) {
        valueAt(place);
      }
    }
  }

  private @Nullable Place outerOf(StructLevel level) {
    Rows row = level.rowIn(root);
    Field field = StructLevel.outerIn(row);
    return field == null ? null : new Place(level, row, field);
  }

  private @Nullable Object valueAt(Place place) {
    return RowCursor.valueOf(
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
