package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.Struct;
import dev.statecast.generated.StructClass;
import dev.statecast.internal.construct.Access;
import dev.statecast.internal.construct.Instantiator;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A record that generated code may not name. It is described on first use, so it may hold itself.
 */
public final class ReflectedRecord<T> implements Struct<T> {
  /**
   * @param places for each of the struct's fields, its place among the constructor's parameters
   */
  private record Parts(ReflectedStruct struct, Constructor<?> canonical, List<Integer> places) {}

  private final List<String> declared;
  private final Supplier<StructClass> components;
  private volatile @Nullable Parts parts;

  /**
   * @param declared the components' names, in the record's own order
   */
  public ReflectedRecord(List<String> declared, Supplier<StructClass> components) {
    this.declared = declared;
    this.components = components;
  }

  @Override
  public void read(T value, Fields to) {
    parts().struct.read(value, to);
  }

  @Override
  @SuppressWarnings("unchecked") // It is the constructor of T.
  public T write(Fields from, @Nullable T value) {
    Parts known = parts();
    @Nullable Object[] arguments = new Object[known.places.size()];
    for (int i = 0; i < arguments.length; i++) {
      arguments[known.places.get(i)] =
          ((RowCursor) from).argument(i, known.struct.fields.get(i).shape);
    }
    return (T) Instantiator.construct(known.canonical, arguments);
  }

  private Parts parts() {
    Parts known = parts;
    if (known == null) {
      known = describe();
      parts = known;
    }
    return known;
  }

  private Parts describe() {
    ReflectedStruct struct = (ReflectedStruct) components.get();
    List<Integer> places = new ArrayList<>();
    Class<?>[] types = new Class<?>[declared.size()];
    for (StructField field : struct.fields) {
      int place = declared.indexOf(field.name);
      places.add(place);
      types[place] = field.type;
    }
    try {
      return new Parts(struct, Access.open(struct.type.getDeclaredConstructor(types)), places);
    } catch (NoSuchMethodException e) {
      throw new IllegalArgumentException(struct.type + " has changed; rebuild the project", e);
    }
  }
}
