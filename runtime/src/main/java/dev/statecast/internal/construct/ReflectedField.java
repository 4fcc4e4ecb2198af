package dev.statecast.internal.construct;

import dev.statecast.annotations.Replicated;
import dev.statecast.generated.FinalField;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A final field. Nothing is looked up until a value has to be read or set. */
public final class ReflectedField implements FinalField {
  private final Supplier<Optional<Field>> finder;
  private final boolean isOuter;
  private final Map<Class<?>, Boolean> sharedByClass = new ConcurrentHashMap<>();
  private volatile Optional<Field> opened = Optional.empty();
  private volatile boolean isOpen;

  private ReflectedField(Supplier<Optional<Field>> finder, boolean isOuter) {
    this.finder = finder;
    this.isOuter = isOuter;
  }

  public static ReflectedField named(Class<?> owner, String name) {
    return new ReflectedField(
        () ->
            Optional.of(
                find(owner, name)
                    .orElseThrow(
                        () ->
                            new IllegalArgumentException(
                                owner + " has changed; rebuild the project"))),
        false);
  }

  /**
   * From JDK 18 on, a class that does not use its outer instance has no such field. If it has only
   * handed the instance up, its superclass has it.
   */
  public static ReflectedField outerOf(Class<?> inner) {
    return new ReflectedField(() -> findOuter(inner), true);
  }

  private static Optional<Field> findOuter(@Nullable Class<?> inner) {
    for (Class<?> level = inner; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (field.isSynthetic() && field.getName().startsWith("this$")) {
          return Optional.of(field);
        }
      }
    }
    return Optional.empty();
  }

  public boolean exists() {
    return finder.get().isPresent();
  }

  /** Whether a class has a final field of this name. */
  public static boolean exists(Class<?> owner, String name) {
    return find(owner, name).isPresent();
  }

  private static Optional<Field> find(Class<?> owner, String name) {
    for (Class<?> level = owner; level != null; level = level.getSuperclass()) {
      for (Field field : level.getDeclaredFields()) {
        if (field.getName().equals(name) && !Modifier.isStatic(field.getModifiers())) {
          return Optional.of(field).filter(found -> Modifier.isFinal(found.getModifiers()));
        }
      }
    }
    return Optional.empty();
  }

  @Override
  public @Nullable Object get(Object owner) {
    Optional<Field> field = opened();
    try {
      return field.isPresent() ? field.get().get(owner) : null;
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** An inner object keeps its outer instance while that actor is away, as its code expects. */
  public void set(Object owner, @Nullable Object value) {
    Optional<Field> field = opened();
    if (!field.isPresent() || (isOuter && !field.get().getType().isInstance(value))) {
      return;
    }
    try {
      field.get().set(owner, value);
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(
          "it is final, and the JVM does not let it be set: give its class a constructor that takes"
              + " it, or remove final",
          e);
    }
  }

  /** Whether it has been found that each object of the owner's class starts with its own value. */
  public boolean isKnownToBeOwn(Object owner) {
    return Boolean.FALSE.equals(sharedByClass.get(owner.getClass()));
  }

  /**
   * Whether the value that this owner started with may be a constant, which is never written to.
   */
  public boolean mayStartShared(Object owner, Twins twins) {
    Class<?> type = owner.getClass();
    Boolean isShared = sharedByClass.get(type);
    if (isShared == null) {
      isShared = findIfShared(type, twins);
      sharedByClass.put(type, isShared);
    }
    return isShared;
  }

  private boolean findIfShared(Class<?> type, Twins twins) {
    Field field = finder.get().get();
    boolean isStruct = !isActor(type);
    Origin origin =
        new Origins(type, isStruct).ofProperty(field.getDeclaringClass(), field.getName());
    if (origin == Origin.NEW || origin == Origin.OWN) {
      return false;
    } else if (origin == Origin.SHARED || (origin == Origin.PARAMETER && isStruct)) {
      // An actor is made as its twins are. The game may have given a struct anything.
      return true;
    }
    boolean[] differ = {false};
    twins.show(
        type,
        (first, second) ->
            differ[0] =
                type.isInstance(first) && type.isInstance(second) && get(first) != get(second));
    return !differ[0];
  }

  private static boolean isActor(@Nullable Class<?> type) {
    return type != null
        && (type.isAnnotationPresent(Replicated.class) || isActor(type.getSuperclass()));
  }

  private Optional<Field> opened() {
    if (!isOpen) {
      opened = finder.get().map(Access::open);
      isOpen = true;
    }
    return opened;
  }
}
