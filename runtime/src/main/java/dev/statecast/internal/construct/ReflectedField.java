package dev.statecast.internal.construct;

import dev.statecast.annotations.Replicated;
import dev.statecast.generated.FinalField;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A final field. Nothing is looked up until a value has to be read or set. */
public final class ReflectedField implements FinalField {
  private final Supplier<Optional<Field>> finder;
  private final boolean isOuter;
  private final Map<Class<?>, Origin> originByClass = new ConcurrentHashMap<>();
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
    return new ReflectedField(() -> Lineage.findField(inner, ReflectedField::holdsOuter), true);
  }

  static boolean holdsOuter(Field field) {
    return field.isSynthetic() && field.getName().startsWith("this$");
  }

  public boolean exists() {
    return finder.get().isPresent();
  }

  /** Whether a class has a final field of this name. */
  public static boolean exists(Class<?> owner, String name) {
    return find(owner, name).isPresent();
  }

  private static Optional<Field> find(Class<?> owner, String name) {
    return Lineage.findField(owner, name).filter(found -> Modifier.isFinal(found.getModifiers()));
  }

  @Override
  public @Nullable Object get(Object owner) {
    Optional<Field> field = opened();
    return field.isPresent() ? read(field.get(), owner) : null;
  }

  static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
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
  public boolean isKnownToBeOwn(Object owner, Spares spares) {
    Origin origin = originByClass.get(owner.getClass());
    return origin != null
        && (origin.isOwn() || spares.haveShownOwn(owner.getClass(), opened().get()));
  }

  /**
   * Whether the value that this owner started with may be a constant, which is never written to.
   *
   * @param areAlike compares the content of two such values
   */
  public boolean mayStartShared(Object owner, Spares spares, BiPredicate<Object, Object> areAlike) {
    Origin origin = originByClass.computeIfAbsent(owner.getClass(), this::originIn);
    // Spares show nothing of the arguments that the game has given an object itself.
    if (origin == Origin.SHARED || (origin == Origin.PARAMETER && spares == Spares.CONSTRUCTED)) {
      return true;
    }
    return !origin.isOwn() && spares.mayShare(owner, opened().get(), areAlike);
  }

  private Origin originIn(Class<?> type) {
    Field field = opened().get();
    boolean isStruct = !type.isAnnotationPresent(Replicated.class);
    Origin origin =
        new Origins(type, isStruct).ofProperty(field.getDeclaringClass(), field.getName());
    // No factory makes a struct, and the game may have given it anything.
    return origin == Origin.PARAMETER && isStruct ? Origin.SHARED : origin;
  }

  private Optional<Field> opened() {
    if (!isOpen) {
      opened = finder.get().map(Access::open);
      isOpen = true;
    }
    return opened;
  }
}
