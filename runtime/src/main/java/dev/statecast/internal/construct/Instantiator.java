package dev.statecast.internal.construct;

import dev.statecast.annotations.Replicated;
import dev.statecast.internal.schema.Member;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Makes the objects of one class, by the first of its constructors that takes what there is to
 * give. A parameter gets its property's value, or else zero or null, or else a stand-in.
 */
public final class Instantiator {
  /** The values of the object that is to be made. */
  public interface Arguments {
    Arguments NONE =
        new Arguments() {
          @Override
          public boolean has(String property) {
            return false;
          }

          @Override
          public @Nullable Object get(String property) {
            return null;
          }
        };

    boolean has(String property);

    @Nullable Object get(String property);

    /** If not, a constructor that is given all that it asks for has the last word. */
    default boolean isTrusted() {
      return true;
    }

    /** From now on, collections lack the actors that are not here. False if nothing changes. */
    default boolean omitAbsentActors() {
      return false;
    }
  }

  private static final Object[] NO_ARGUMENTS = {};

  /** A null that no stand-in may hide from a constructor's checks. */
  private static final Object SENT_NULL = new Object();

  /** A constructor, and for each parameter the name of its property or "". */
  private static final class Choice {
    final Constructor<?> constructor;
    final Class<?>[] types;
    final List<String> properties;

    /** Set once it has refused zeros, so that it does not fail for each object. */
    volatile boolean needsStandIns;

    Choice(Constructor<?> constructor, List<String> properties) {
      this.constructor = constructor;
      this.types = constructor.getParameterTypes();
      this.properties = properties;
    }
  }

  private final Class<?> type;
  private final List<Choice> choices;
  private final Set<String> properties;
  private final int depth;
  private final MissingValues missing;
  private volatile boolean isOpen;
  private volatile boolean hasReplacedValues;
  private volatile @Nullable Object outerStandIn;

  private Instantiator(Class<?> type, List<Choice> choices, Set<String> properties, int depth) {
    this.type = type;
    this.choices = Modifier.isAbstract(type.getModifiers()) ? List.of() : choices;
    this.properties = properties;
    this.depth = depth;
    missing = new MissingValues(type);
  }

  /**
   * For a class of the schema.
   *
   * @param constructors as {@link Layer#constructors} gives them
   * @param properties the names of all that travels, in any layer
   */
  public static Instantiator of(Class<?> type, List<String> constructors, Set<String> properties) {
    Replicated mark = type.getDeclaredAnnotation(Replicated.class);
    List<Choice> choices = new ArrayList<>();
    if (mark == null || !mark.needsFactory()) {
      for (String text : constructors.isEmpty() ? List.of("") : constructors) {
        addMatches(type, text, choices);
      }
    }
    return new Instantiator(type, choices, properties, 0);
  }

  /** For a class of which nothing is known but its constructors. */
  static Instantiator ofAnyConstructor(Class<?> type, int depth) {
    List<Choice> choices =
        Arrays.stream(type.getDeclaredConstructors())
            .filter(each -> !each.isSynthetic())
            .map(each -> new Choice(each, Collections.nCopies(each.getParameterCount(), "")))
            .sorted(
                Comparator.comparingInt((Choice each) -> each.types.length)
                    .thenComparing(each -> each.constructor.toString()))
            .collect(Collectors.toList());
    return new Instantiator(type, choices, Set.of(), depth);
  }

  private static void addMatches(Class<?> type, String text, List<Choice> choices) {
    List<String> types = new ArrayList<>();
    List<String> properties = new ArrayList<>();
    for (String parameter : text.isEmpty() ? new String[0] : text.split(", ", -1)) {
      String[] words = parameter.split(" ", 2);
      types.add(words[0]);
      properties.add(words.length == 2 ? words[1] : "");
    }
    for (Constructor<?> each : type.getDeclaredConstructors()) {
      if (Arrays.stream(each.getParameterTypes())
          .map(Class::getTypeName)
          .map(name -> name.substring(name.lastIndexOf('.') + 1))
          .collect(Collectors.toList())
          .equals(types)) {
        choices.add(new Choice(each, properties));
      }
    }
  }

  /** False for a class that is abstract, or that leaves its objects to a factory. */
  public boolean canCreate() {
    return !choices.isEmpty();
  }

  /** Whether some parameter of the best constructor has no property. */
  public boolean takesPlaceholders() {
    return canCreate() && choices.get(0).properties.contains("");
  }

  /** The types of the best constructor's parameters that have no property. */
  public List<Class<?>> placeholderTypes() {
    Choice best = choices.get(0);
    return IntStream.range(0, best.types.length)
        .filter(i -> best.properties.get(i).isEmpty())
        .mapToObj(i -> best.types[i])
        .collect(Collectors.toList());
  }

  /** Whether some constructor has refused its arguments, and taken stand-ins. */
  public boolean hasUsedStandIns() {
    return hasReplacedValues || choices.stream().anyMatch(choice -> choice.needsStandIns);
  }

  /** Whether {@link #create} asks for any. */
  public boolean takesValues() {
    return canCreate() && choices.get(0).types.length > 0;
  }

  /** The properties that the best constructor takes. */
  public Set<String> parameters() {
    Set<String> names = new LinkedHashSet<>(canCreate() ? choices.get(0).properties : List.of());
    names.remove("");
    return names;
  }

  /** An object with no values given, or null if there is no way to make one. */
  public @Nullable Object tryCreate() {
    try {
      return create(Arguments.NONE);
    } catch (RuntimeException | AssertionError | LinkageError refused) {
      return null;
    }
  }

  /** Throws what the best constructor threw, if none takes its arguments. */
  public Object create(Arguments arguments) {
    if (choices.isEmpty()) {
      throw new IllegalArgumentException("it has no constructor that can be used");
    } else if (!isOpen) {
      choices.forEach(choice -> Access.open(choice.constructor));
      isOpen = true;
    }
    if (choices.get(0).types.length == 0) {
      return construct(choices.get(0).constructor, NO_ARGUMENTS);
    }
    RuntimeException firstRefusal = null;
    for (Choice choice : inOrder(arguments)) {
      // Outside the try: a value that cannot be built is no fault of this constructor's.
      @Nullable Object[] given = valuesFor(choice, arguments);
      for (boolean standIns = choice.needsStandIns; ; standIns = true) {
        try {
          Object made = construct(choice.constructor, filled(choice, given, standIns));
          choice.needsStandIns = standIns;
          restoreMissing(made, choice, arguments, given);
          return made;
        } catch (RuntimeException refusal) {
          firstRefusal = firstRefusal == null ? refusal : firstRefusal;
          if (standIns || !Arrays.asList(given).contains(null)) {
            if (refusal instanceof NullPointerException && arguments.omitAbsentActors()) {
              return create(arguments);
            } else if (!arguments.isTrusted() && !choice.properties.contains("")) {
              throw refusal;
            }
            break;
          }
        }
      }
    }
    if (everyFieldTravels()) {
      return allocate();
    }
    // It may refuse a value that the actor has come to have, such as no health. That is set later.
    for (Choice choice : arguments.isTrusted() ? choices : List.<Choice>of()) {
      try {
        Object made =
            construct(
                choice.constructor,
                filled(choice, valuesFor(choice, outerOf(arguments)), /* standIns= */ true));
        hasReplacedValues = true;
        return made;
      } catch (RuntimeException again) {
        // The first refusal says the most.
      }
    }
    throw Objects.requireNonNull(firstRefusal);
  }

  private static Arguments outerOf(Arguments all) {
    return new Arguments() {
      @Override
      public boolean has(String property) {
        return property.equals(Member.OUTER) && all.has(property);
      }

      @Override
      public @Nullable Object get(String property) {
        return all.get(property);
      }
    };
  }

  /** An old save or another version's peer may lack a value, for which an initializer is better. */
  private List<Choice> inOrder(Arguments arguments) {
    if (choices.size() == 1) {
      return choices;
    }
    List<Choice> ordered = new ArrayList<>(choices);
    ordered.sort(
        Comparator.comparingLong(
            choice ->
                choice.properties.stream()
                    .filter(name -> name.isEmpty() || !arguments.has(name))
                    .count()));
    return ordered;
  }

  private @Nullable Object[] valuesFor(Choice choice, Arguments arguments) {
    @Nullable Object[] values = new Object[choice.types.length];
    for (int i = 0; i < values.length; i++) {
      String name = choice.properties.get(i);
      Object value = !name.isEmpty() && arguments.has(name) ? arguments.get(name) : null;
      values[i] = choice.types[i].isPrimitive() || choice.types[i].isInstance(value) ? value : null;
      if (values[i] == null && name.equals(Member.OUTER)) {
        if (outerStandIn == null) {
          outerStandIn = Placeholders.standIn(choice.types[i], depth);
        }
        values[i] = outerStandIn;
      } else if (values[i] == null && !arguments.isTrusted() && arguments.has(name)) {
        values[i] = SENT_NULL;
      } else if (!name.isEmpty() && !arguments.has(name)) {
        values[i] = missing.argument(name, choice.types[i]);
      }
    }
    return values;
  }

  private void restoreMissing(
      Object made, Choice choice, Arguments arguments, @Nullable Object[] given) {
    for (int i = 0; i < given.length; i++) {
      String name = choice.properties.get(i);
      if (!name.isEmpty() && !arguments.has(name)) {
        missing.restore(made, name, given[i]);
      }
    }
  }

  private @Nullable Object[] filled(Choice choice, @Nullable Object[] given, boolean standIns) {
    @Nullable Object[] all = given.clone();
    for (int i = 0; i < all.length; i++) {
      if (all[i] == null) {
        Class<?> wanted = choice.types[i];
        all[i] = standIns ? Placeholders.standIn(wanted, depth) : Placeholders.zero(wanted);
      } else if (all[i] == SENT_NULL) {
        all[i] = Placeholders.zero(choice.types[i]);
      }
    }
    return all;
  }

  /** Throws what the constructor throws. */
  public static Object construct(Constructor<?> constructor, @Nullable Object[] arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      // An assert refuses arguments too, and a stand-in may need a native library that is not
      // loaded.
      boolean refuses =
          e.getCause() instanceof AssertionError || e.getCause() instanceof LinkageError;
      if (e.getCause() instanceof Error error && !(refuses && arguments.length > 0)) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException same
          ? same
          : new RuntimeException(e.getCause());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** If so, an object that no constructor has run on lacks nothing once it has its values. */
  private boolean everyFieldTravels() {
    return depth == 0
        && !Lineage.findField(type, field -> !properties.contains(field.getName())).isPresent();
  }

  /** The JVM and Android both have this method, and neither has a public one. */
  private Object allocate() {
    try {
      Class<?> unsafe = Class.forName("sun.misc.Unsafe");
      Object instance = Access.open(unsafe.getDeclaredField("theUnsafe")).get(null);
      return unsafe.getMethod("allocateInstance", Class.class).invoke(instance, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("each of its constructors has thrown", e);
    }
  }
}
