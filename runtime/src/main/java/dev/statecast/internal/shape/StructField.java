package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.FinalField;
import dev.statecast.generated.Shape;
import dev.statecast.internal.construct.Access;
import dev.statecast.internal.construct.Lineage;
import dev.statecast.internal.schema.Member;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One field of a {@link ReflectedStruct}. Reading or writing a primitive boxes nothing. */
final class StructField {
  final String name;
  final Shape<Object> shape;
  final Class<?> type;

  private final boolean fillsInPlace;

  /** Null for an inner class's outer instance. */
  private final @Nullable Field field;

  /** Null unless it is final. */
  private final @Nullable FinalField place;

  @SuppressWarnings("unchecked") // The processor pairs each field with its shape.
  StructField(Class<?> owner, String name, Shape<?> shape, boolean fillsInPlace) {
    this.name = name;
    this.shape = (Shape<Object>) shape;
    this.fillsInPlace = fillsInPlace;
    if (name.equals(Member.OUTER)) {
      field = null;
      type = Object.class;
      place = FinalField.outerOf(owner);
    } else {
      field = Access.open(find(owner, name));
      type = field.getType();
      place = Modifier.isFinal(field.getModifiers()) ? FinalField.of(owner, name) : null;
    }
  }

  private static Field find(Class<?> owner, String name) {
    return Lineage.findField(
            owner,
            each -> each.getName().equals(name) && !Modifier.isTransient(each.getModifiers()))
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    owner.getName()
                        + " has no field "
                        + name
                        + "; rebuild the project, and give a shrinker Statecast's keep rules"));
  }

  void read(Object owner, Fields to, int index) {
    try {
      if (field == null || !type.isPrimitive()) {
        to.set(index, shape, get(owner));
      } else if (type == float.class) {
        to.setFloat(index, field.getFloat(owner));
      } else if (type == double.class) {
        to.setDouble(index, field.getDouble(owner));
      } else if (type == boolean.class) {
        to.setBoolean(index, field.getBoolean(owner));
      } else {
        to.setLong(index, field.getLong(owner));
      }
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(e);
    }
  }

  void write(Fields from, int index, Object owner) {
    try {
      if (place == null) {
        set(Objects.requireNonNull(field), from, index, owner);
      } else if (fillsInPlace) {
        from.update(index, shape, get(owner), owner, place);
      } else {
        shape.replace(from, index, get(owner), owner, place);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private @Nullable Object get(Object owner) throws IllegalAccessException {
    return field != null ? field.get(owner) : Objects.requireNonNull(place).get(owner);
  }

  private void set(Field target, Fields from, int index, Object owner)
      throws IllegalAccessException {
    if (!type.isPrimitive()) {
      target.set(owner, from.get(index, shape, target.get(owner)));
    } else if (type == float.class) {
      target.setFloat(owner, from.getFloat(index));
    } else if (type == int.class) {
      target.setInt(owner, from.getInt(index));
    } else if (type == double.class) {
      target.setDouble(owner, from.getDouble(index));
    } else if (type == long.class) {
      target.setLong(owner, from.getLong(index));
    } else if (type == boolean.class) {
      target.setBoolean(owner, from.getBoolean(index));
    } else if (type == short.class) {
      target.setShort(owner, (short) from.getInt(index));
    } else if (type == char.class) {
      target.setChar(owner, (char) from.getInt(index));
    } else {
      target.setByte(owner, (byte) from.getInt(index));
    }
  }
}
