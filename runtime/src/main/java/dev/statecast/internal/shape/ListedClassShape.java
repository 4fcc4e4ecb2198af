package dev.statecast.internal.shape;

import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.generated.StructClass;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One of the classes of a struct's family, stored as its place among them. */
public final class ListedClassShape extends ValueShape<Class<?>> {
  private final Map<Class<?>, Integer> numbers = new HashMap<>();
  private final IntMap<Class<?>> classes = new IntMap<>();

  /** The first has the number 1, and a number that is not in use has null. */
  public ListedClassShape(@Nullable StructClass[] byNumber) {
    for (int i = 0; i < byNumber.length; i++) {
      if (byNumber[i] instanceof ReflectedStruct struct) {
        numbers.put(struct.type, i + 1);
        classes.put(i + 1, struct.type);
      }
    }
  }

  @Override
  void capture(@Nullable Class<?> value, Rows rows, int row, Field field, Context context) {
    rows.setBits(row, field, value == null ? 0 : numberOf(value), context);
  }

  private int numberOf(Class<?> type) {
    Integer number = numbers.get(type);
    if (number != null) {
      return number;
    } else if (!type.isAnnotationPresent(ReplicatedAsParent.class)) {
      throw new IllegalArgumentException(
          type.getName() + " is not one of the classes that the schema has for it");
    }
    return numberOf(Objects.requireNonNull(type.getSuperclass()));
  }

  @Override
  @Nullable Class<?> restore(
      Rows rows,
      int row,
      Field field,
      @Nullable Class<?> current,
      boolean inPlace,
      Context context) {
    return classes.get((int) rows.bits(row, field));
  }
}
