package dev.statecast.internal.schema;

import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The {@code key=value} words that end a line of a description. A default is left out. */
public record Attributes(Map<String, String> values) {
  public static final Attributes NONE = new Attributes(Map.of());

  /** On a class: the name of its nearest ancestor in the schema. */
  public static final String EXTENDS = "extends";

  /** On a class: the fixed NetId that it declares. Subclasses do not repeat it. */
  public static final String NET_ID = "net-id";

  /** On a class or a property: the name of a {@code Condition} constant. */
  public static final String CONDITION = "condition";

  /** On a property: {@code true} if the actors that it holds are children of its actor. */
  public static final String COMPONENT = "component";

  /** On a property: {@code false} if saves leave it out. */
  public static final String SAVE = "save";

  /** On a property: the decimal number to whose multiples its floats and doubles are rounded. */
  public static final String PRECISION = "precision";

  /** On any line: its earlier names, with commas between them. */
  public static final String FORMERLY = "formerly";

  /** On a line of a lock file: the sources no longer have it, and its number is reserved. */
  public static final String REMOVED = "removed";

  /** On an RPC: the name of its class. */
  public static final String CLASS = "class";

  /** On an RPC: the name of a {@code To} constant, or {@link #STEP}. */
  public static final String TO = "to";

  /** The {@link #TO} of a method that runs in each step, and that nobody calls. */
  public static final String STEP = "STEP";

  /** On an RPC: {@code true} if every peer that sees the actor may call it. */
  public static final String ANYONE = "anyone";

  /** On an event or an RPC: {@code false} if it may be dropped. */
  public static final String RELIABLE = "reliable";

  /** On an RPC's argument, in a lock file only: the name of its parameter. */
  public static final String PARAMETER = "parameter";

  /**
   * The binary name of a Java class: on a constant that stands for a struct's class, and on a class
   * or an event, though never for a peer.
   */
  public static final String SOURCE = "source";

  /** On a class without generated code, in a generated schema only: a {@link ConstructorText}. */
  public static final String CONSTRUCTORS = "new";

  /** On the type of a {@code Class}, in a generated schema only: its topmost classes' numbers. */
  public static final String TOP_CLASSES = "classes";

  public Attributes {
    values = Collections.unmodifiableMap(new TreeMap<>(values));
  }

  public @Nullable String get(String key) {
    return values.get(key);
  }

  public Attributes with(String key, String value) {
    Map<String, String> more = new TreeMap<>(values);
    more.put(key, value);
    return new Attributes(more);
  }

  public Attributes without(String key) {
    Map<String, String> fewer = new TreeMap<>(values);
    fewer.remove(key);
    return new Attributes(fewer);
  }

  /** With these earlier names too. */
  public Attributes withFormerNames(Collection<String> names) {
    Set<String> all = new TreeSet<>(names);
    String known = get(FORMERLY);
    if (known != null) {
      Collections.addAll(all, known.split(",", -1));
    }
    return all.isEmpty() ? this : with(FORMERLY, String.join(",", all));
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    values.forEach((key, value) -> text.append(' ').append(key).append('=').append(value));
    return text.toString();
  }
}
