package dev.statecast.internal.schema;

import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a declaration and a member have in common: a line with a name and a number. */
public interface Entity {
  String name();

  int number();

  Attributes attributes();

  /** Whether a lock only keeps its number. */
  default boolean isRemoved() {
    return attributes().get(Attributes.REMOVED) != null;
  }

  /** The binary name of its Java class, or null if its line does not say. */
  default @Nullable String source() {
    return attributes().get(Attributes.SOURCE);
  }

  /** Its earlier names. */
  default List<String> formerNames() {
    String names = attributes().get(Attributes.FORMERLY);
    return names == null ? List.of() : List.of(names.split(",", -1));
  }

  /** Its name, then its earlier names. */
  default Set<String> allNames() {
    Set<String> names = new LinkedHashSet<>();
    names.add(name());
    names.addAll(formerNames());
    return names;
  }

  /** Whether the two have, or have had, a name in common. */
  default boolean sharesNameWith(Entity other) {
    return name().equals(other.name()) || !Collections.disjoint(allNames(), other.allNames());
  }
}
