package dev.statecast.prediction.internal;

import dev.statecast.internal.environment.Environment;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The inputs that this world's game gives. Each source is asked at most once in a step. */
public final class LocalInputs {
  private static final class Source {
    final Supplier<?> supplier;
    long askedAt = -1;
    @Nullable Object input;

    /**
     * The input as each type that takes it has it, since a sealed type's bytes differ from its
     * case's.
     */
    final Map<Class<?>, Encoded> encoded = new HashMap<>();

    Source(Supplier<?> supplier) {
      this.supplier = Objects.requireNonNull(supplier, "source");
    }
  }

  private static final class Encoded {
    long step = -1;
    byte @Nullable [] bytes;
  }

  /** By the identity of their actor. The actor may not have been spawned yet. */
  private final IdentityHashMap<Object, Map<Class<?>, Source>> ofActors = new IdentityHashMap<>();

  private final Map<Class<?>, Source> ofWorld = new HashMap<>();
  private final Map<Class<?>, Object> idle = new HashMap<>();
  private final Map<StepMethod, Object> zeros = new HashMap<>();
  private final Environment env;
  private final StepMethods methods;
  private final InputCodec codec;
  private final StepClock clock;

  /** It is replaced and never changed, so that a step's can be kept. */
  private Set<StepMethod> takeNoNulls = Set.of();

  public LocalInputs(Environment env, StepMethods methods, InputCodec codec, StepClock clock) {
    this.env = env;
    this.methods = methods;
    this.codec = codec;
    this.clock = clock;
  }

  /** With no actor, it is the source for all that have none of their own. */
  public void set(@Nullable Object actor, Class<?> type, Supplier<?> supplier) {
    Source source = new Source(supplier);
    for (Class<?> each : methods.requireInputTypes(type)) {
      (actor == null ? ofWorld : ofActors.computeIfAbsent(actor, same -> new HashMap<>()))
          .put(each, source);
    }
  }

  public void forget(@Nullable Object actor) {
    if (!ofActors.isEmpty()) {
      ofActors.remove(actor);
    }
  }

  public void setIdle(Object input) {
    methods.requireInputTypes(input.getClass()).forEach(type -> idle.put(type, input));
  }

  /** This step's input for an actor; null if the game gives none. */
  public byte @Nullable [] read(@Nullable Object actor, StepMethod method, boolean takesWorlds) {
    Map<Class<?>, Source> own = ofActors.isEmpty() ? null : ofActors.get(actor);
    Source source = own == null ? null : own.get(method.inputClass);
    source = source == null && takesWorlds ? ofWorld.get(method.inputClass) : source;
    if (source == null) {
      return null;
    }
    Encoded encoded = source.encoded.computeIfAbsent(method.inputClass, type -> new Encoded());
    if (encoded.step != clock.steps) {
      encoded.step = clock.steps;
      byte[] previous = encoded.bytes;
      encoded.bytes = null;
      try {
        Object input = ask(source);
        encoded.bytes = input == null ? null : codec.encode(method, input, previous);
      } catch (Throwable thrown) {
        env.failures.add("cannot take an input for " + method, thrown);
      }
    }
    return encoded.bytes;
  }

  public boolean hasWorldSource(StepMethod method) {
    return ofWorld.containsKey(method.inputClass);
  }

  public boolean hasOwnSource(@Nullable Object actor) {
    return !ofActors.isEmpty() && ofActors.containsKey(actor);
  }

  private @Nullable Object ask(Source source) {
    if (source.askedAt != clock.steps) {
      source.askedAt = clock.steps;
      source.input = null;
      source.input = source.supplier.get();
    }
    return source.input;
  }

  /**
   * Builds an input, or the idle one in place of none. Throws as {@link InputCodec#decode} does.
   */
  Object build(StepMethod method, byte @Nullable [] bytes) {
    Object input = bytes == null || bytes.length == 0 ? null : codec.decode(method, bytes);
    return input != null ? input : idle(method);
  }

  /**
   * Null in a struct's place may mean "no target", and zeros would mean the map's corner. So the
   * default idle input has zeros there only once the game has shown that it takes no null.
   *
   * @return whether the method is to get another idle input from now on
   */
  boolean avoidNulls(StepMethod method) {
    return !idle.containsKey(method.inputClass)
        && noteTakesNoNulls(method)
        && zeros.remove(method) != null;
  }

  /** The methods whose default idle input has structs of zeros by now. */
  public Set<StepMethod> takeNoNulls() {
    return takeNoNulls;
  }

  /** Goes back to what {@link #takeNoNulls()} gave here or in another world. */
  public void restoreTakeNoNulls(Set<StepMethod> earlier) {
    if (!earlier.equals(takeNoNulls)) {
      takeNoNulls = earlier;
      zeros.clear();
    }
  }

  private boolean noteTakesNoNulls(StepMethod method) {
    Set<StepMethod> more = new HashSet<>(takeNoNulls);
    takeNoNulls = more;
    return more.add(method);
  }

  private Object idle(StepMethod method) {
    Object given = idle.get(method.inputClass);
    return given != null ? given : zeros.computeIfAbsent(method, this::zero);
  }

  private Object zero(StepMethod method) {
    Object[] constants = Objects.requireNonNull(method.inputClass).getEnumConstants();
    if (constants != null && constants.length > 0) {
      return constants[0];
    }
    try {
      return Objects.requireNonNull(
          codec.decode(method, codec.zero(method, takeNoNulls.contains(method))));
    } catch (RuntimeException e) {
      if (noteTakesNoNulls(method)) {
        return zero(method);
      }
      throw new IllegalArgumentException(
          "there is no input, and one of zeros cannot be made; give one to Simulation.idle", e);
    }
  }
}
