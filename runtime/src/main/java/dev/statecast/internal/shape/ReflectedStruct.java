package dev.statecast.internal.shape;

import dev.statecast.generated.Fields;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Struct;
import dev.statecast.generated.StructClass;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A struct class, or what a subclass adds to one, read and written by reflection. */
public final class ReflectedStruct implements StructClass, Struct<Object> {
  final Class<?> type;
  final List<StructField> fields = new ArrayList<>();

  private List<String> constructors = List.of();
  private List<StructClass> subclasses = List.of();

  public ReflectedStruct(Class<?> type) {
    this.type = type;
  }

  @Override
  public StructClass field(String name, Shape<?> shape) {
    fields.add(new StructField(type, name, shape, /* fillsInPlace= */ false));
    return this;
  }

  @Override
  public StructClass filled(String name, Shape<?> shape) {
    fields.add(new StructField(type, name, shape, /* fillsInPlace= */ true));
    return this;
  }

  @Override
  public StructClass constructors(String... given) {
    constructors = List.of(given);
    return this;
  }

  @Override
  public List<String> constructors() {
    return constructors;
  }

  @Override
  public StructClass subclasses(List<StructClass> given) {
    subclasses = given;
    return this;
  }

  @Override
  public List<StructClass> subclasses() {
    return subclasses;
  }

  @Override
  public Shape<?> shape(int field) {
    return fields.get(field).shape;
  }

  @Override
  public void read(Object value, Fields to) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).read(value, to, i);
    }
  }

  @Override
  public Object write(Fields from, @Nullable Object value) {
    Object target = Objects.requireNonNull(value);
    for (int i = 0; i < fields.size(); i++) {
      if (from.has(i)) {
        fields.get(i).write(from, i, target);
      }
    }
    return target;
  }

  /**
   * Throws if the class has a field that would not travel. A build tool need not compile a game
   * again when a library's private fields change.
   *
   * @param above the superclass whose fields travel otherwise, or null
   */
  void checkComplete(@Nullable Class<?> above) {
    for (Class<?> level = type; level != above && level != null; level = level.getSuperclass()) {
      for (java.lang.reflect.Field each : level.getDeclaredFields()) {
        boolean travels =
            !each.isSynthetic()
                && (each.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0;
        if (travels && fields.stream().noneMatch(known -> known.name.equals(each.getName()))) {
          throw new IllegalArgumentException(
              level.getName()
                  + " has a field "
                  + each.getName()
                  + " that the schema lacks; rebuild the project");
        }
      }
    }
  }
}
