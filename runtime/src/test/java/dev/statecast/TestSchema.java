package dev.statecast;

import dev.statecast.generated.Fields;
import dev.statecast.generated.Shape;
import dev.statecast.generated.Shapes;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.internal.shape.ImmutableShape;
import dev.statecast.internal.value.Layout;
import dev.statecast.internal.value.Layouts;
import dev.statecast.internal.value.Values;
import dev.statecast.spi.Table;
import java.io.InputStream;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A schema from a description's text, for unit tests, which have no processor. Reflection stands in
 * for generated code: a class goes by its simple name, and a property is the field of its name.
 * Properties may be primitives, strings, enums, references, and lists, sets and maps of those.
 */
public final class TestSchema extends WorldSchema {
  private TestSchema(Map<Integer, Replicator<?, ?>> replicators) {
    super("Test", /* locked= */ true, replicators, Map.of(), Map.of());
  }

  public static TestSchema of(String description, Class<?>... classes) {
    Map<Integer, Replicator<?, ?>> replicators = new TreeMap<>();
    for (Class<?> type : classes) {
      Declaration declaration =
          Description.parse(description).require(Declaration.Kind.CLASS, type.getSimpleName());
      replicators.put(declaration.number(), new Reflective(type, declaration, description));
    }
    return new TestSchema(replicators);
  }

  /** The layout of one class or struct, which needs no Java class. */
  public static Layout layout(String description, String name) {
    Description parsed = Description.parse(description);
    return new Layouts(parsed).of(Objects.requireNonNull(parsed.find(name), name));
  }

  public SchemaModel model() {
    return model;
  }

  @Override
  protected @Nullable InputStream openDescriptorSet() {
    return null;
  }

  private static final class Reflective extends Replicator<Object, State> {

    private final List<java.lang.reflect.Field> fields = new ArrayList<>();
    private final List<Shape<Object>> shapes = new ArrayList<>();

    @SuppressWarnings("unchecked") // It is only given instances of the class.
    Reflective(Class<?> type, Declaration declaration, String description) {
      super((Class<Object>) type, declaration.name(), description);

      for (Member member : declaration.members()) {
        java.lang.reflect.Field field = reflect(() -> type.getDeclaredField(member.name()));
        field.setAccessible(true);
        fields.add(field);
        shapes.add(
            (Shape<Object>) shapeOf(member.requireType(), field.getGenericType(), description));
      }
    }

    @Override
    public State newState() {
      return new State(this) {};
    }

    @Override
    public void diff(Table<Object> table) {
      for (int row = table.first(); row < table.end(); row++) {
        long changed = 0;
        for (int property = 0; property < fields.size(); property++) {
          changed |= table.diff(row, property);
        }
        if (changed != 0) {
          table.changed(row, changed);
        }
      }
    }

    @Override
    public void read(Object actor, int property, Fields to) {
      Object value = reflect(() -> fields.get(property).get(actor));
      if (fields.get(property).getType().isPrimitive()) {
        to.setLong(property, Values.bitsOf(value));
      } else {
        to.set(property, shapes.get(property), value);
      }
    }

    @Override
    public void write(Fields from, int property, Object actor) {
      java.lang.reflect.Field field = fields.get(property);
      reflect(
          () -> {
            field.set(
                actor,
                field.getType().isPrimitive()
                    ? Values.box(
                        stateType.layout.fields[property].type.kind(), from.getLong(property))
                    : from.get(property, shapes.get(property), field.get(actor)));
            return actor;
          });
    }

    @SuppressWarnings({"rawtypes", "unchecked"}) // The description says what the field holds.
    private static Shape<?> shapeOf(WireType wire, Type type, String description) {
      List<Shape> parts = new ArrayList<>();
      for (WireType part : wire.arguments()) {
        parts.add(
            shapeOf(
                part,
                ((ParameterizedType) type).getActualTypeArguments()[parts.size()],
                description));
      }
      return switch (wire.kind()) {
        case ACTOR -> Shapes.reference((Class) type);
        case ENUM -> Shapes.enumeration((Class) type, wire.name(), description);
        case LIST -> Shapes.list(List.class, parts.get(0));
        case SET -> Shapes.set(Set.class, parts.get(0));
        case MAP -> Shapes.map(Map.class, parts.get(0), parts.get(1));
        case BYTES, STRUCT, UNION, OPTIONAL ->
            throw new IllegalArgumentException(wire + " needs generated code");
        default -> new ImmutableShape((Class) type);
      };
    }
  }

  private interface Reflection<T> {
    T run() throws ReflectiveOperationException;
  }

  private static <T> T reflect(Reflection<T> reflection) {
    try {
      return reflection.run();
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
