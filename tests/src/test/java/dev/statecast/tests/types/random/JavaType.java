package dev.statecast.tests.types.random;

import dev.statecast.annotations.Replicated;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Hashtable;
import java.util.LinkedList;
import java.util.List;
import java.util.Queue;
import java.util.SortedSet;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;

/** A declared type as reflection sees it. An array's one argument is its component type. */
final class JavaType {
  /** A field, with its class's type arguments filled in. */
  record Slot(Field field, JavaType type) {
    String name() {
      return field.getName();
    }

    boolean isFinal() {
      return Modifier.isFinal(field.getModifiers());
    }

    Object get(Object owner) {
      return reflect(() -> field.get(owner));
    }

    void set(Object owner, Object value) {
      reflect(
          () -> {
            field.set(owner, value);
            return value;
          });
    }
  }

  private interface Reflective {
    Object call() throws ReflectiveOperationException;
  }

  private static final ClassValue<JavaType> PLAIN =
      new ClassValue<>() {
        @Override
        protected JavaType computeValue(Class<?> type) {
          return new JavaType(
              type, type.isArray() ? List.of(of(type.getComponentType())) : List.of());
        }
      };

  final Class<?> raw;
  final List<JavaType> arguments;
  private List<Slot> slots;

  private JavaType(Class<?> raw, List<JavaType> arguments) {
    this.raw = raw;
    this.arguments = arguments;
  }

  static JavaType of(Class<?> type) {
    return PLAIN.get(type);
  }

  boolean is(Class<?> supertype) {
    return supertype.isAssignableFrom(raw);
  }

  boolean isReference() {
    return raw.isAnnotationPresent(Replicated.class)
        || (raw.isInterface() && !raw.isSealed() && !isFromJdk());
  }

  boolean isFromJdk() {
    return raw.getClassLoader() == null;
  }

  /** Zero, false or null. */
  Object zero() {
    return Array.get(Array.newInstance(raw, 1), 0);
  }

  /** The type of a value that is declared as this one, which differs for a union. */
  JavaType narrowedTo(Object value) {
    return raw.isInterface() ? of(value.getClass()) : this;
  }

  /** Whether a collection of this type takes null elements, or a map null values. */
  boolean holdsNulls() {
    return !(is(SortedSet.class)
        || is(EnumSet.class)
        || is(ConcurrentMap.class)
        || is(Hashtable.class)
        || (is(Queue.class) && !raw.isAssignableFrom(LinkedList.class)));
  }

  /** The instance fields, inherited ones too. */
  List<Slot> slots() {
    if (slots == null) {
      slots = new ArrayList<>();
      for (Class<?> type = raw; type != null; type = type.getSuperclass()) {
        for (Field field : type.getDeclaredFields()) {
          if (!Modifier.isStatic(field.getModifiers()) && !field.getName().equals("unreplicated")) {
            field.setAccessible(true);
            slots.add(new Slot(field, resolve(field.getGenericType())));
          }
        }
      }
    }
    return slots;
  }

  /** Calls a record's canonical constructor, or another class's one without arguments. */
  Object construct(Object... components) {
    return reflect(
        () -> {
          Stream<Slot> given = raw.isRecord() ? slots().stream() : Stream.empty();
          Constructor<?> constructor =
              raw.getDeclaredConstructor(
                  given.map(slot -> slot.field.getType()).toArray(Class<?>[]::new));
          if (!isFromJdk()) {
            constructor.setAccessible(true);
          }
          return constructor.newInstance(components);
        });
  }

  private JavaType resolve(Type type) {
    if (type instanceof Class<?> plain) {
      return of(plain);
    } else if (type instanceof ParameterizedType generic) {
      return new JavaType(
          (Class<?>) generic.getRawType(),
          Arrays.stream(generic.getActualTypeArguments()).map(this::resolve).toList());
    } else if (type instanceof GenericArrayType array) {
      JavaType component = resolve(array.getGenericComponentType());
      return new JavaType(Array.newInstance(component.raw, 0).getClass(), List.of(component));
    } else if (type instanceof TypeVariable<?> variable) {
      return arguments.get(List.of(raw.getTypeParameters()).indexOf(variable));
    }
    return of(Object.class);
  }

  private static Object reflect(Reflective action) {
    try {
      return action.call();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(e.toString(), e);
    }
  }
}
