package dev.statecast.internal.value;

import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.internal.util.IntMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A schema's classes by number, which is how a value of type {@code Class} is stored. */
public final class ClassNumbers {
  private final String schema;
  private final IntMap<Class<?>> byNumber = new IntMap<>();
  private final Map<Class<?>, Integer> numbers = new ConcurrentHashMap<>();

  public ClassNumbers(String schema, Map<Integer, Class<?>> classes) {
    this.schema = schema;
    classes.forEach(
        (number, type) -> {
          byNumber.put(number, type);
          numbers.put(type, number);
        });
  }

  public @Nullable Class<?> classOf(int number) {
    return byNumber.get(number);
  }

  /** The number of a class, or of the parent that it is declared to travel as; else it throws. */
  public int numberOf(Class<?> type) {
    Integer number = numbers.get(type);
    if (number == null) {
      number = numberOfParent(type);
      numbers.put(type, number);
    }
    return number;
  }

  private int numberOfParent(Class<?> type) {
    boolean isDeclared = false;
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      Integer number = numbers.get(each);
      if (number != null && byNumber.get(number) == each) {
        if (isDeclared) {
          return number;
        }
        break;
      }
      isDeclared |= each.getDeclaredAnnotation(ReplicatedAsParent.class) != null;
    }
    throw new IllegalArgumentException(
        type.getName()
            + " is not in "
            + schema
            + "Schema, and only a replicated class or a named subclass of one can be a value");
  }
}
