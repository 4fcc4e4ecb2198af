package dev.statecast.internal.schema;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Classes that share a simple name. At most one goes by it, and the others by a qualified name such
 * as {@code game/Wand/Charge}. Which one may differ between two builds, so locks and saves also
 * note each name's {@link Attributes#SOURCE Java class}.
 */
public final class Namesakes<T extends Entity> {
  private final Map<String, List<T>> bySimpleName = new HashMap<>();

  public Namesakes(Collection<? extends T> all) {
    for (T each : all) {
      bySimpleName.computeIfAbsent(simpleName(each.name()), name -> new ArrayList<>()).add(each);
    }
  }

  public static String simpleName(String name) {
    return name.substring(name.lastIndexOf('/') + 1);
  }

  /** Those with the same simple name as this one. */
  public List<T> of(String name) {
    return bySimpleName.getOrDefault(simpleName(name), List.of());
  }

  /** The one that has an earlier entity's simple name and Java class, or null. */
  public @Nullable T withSourceOf(Entity earlier) {
    return only(
        of(earlier.name()),
        each -> earlier.source() != null && earlier.source().equals(each.source()));
  }

  /** Whether an earlier entity does not say which of several it is, and none has its very name. */
  public boolean isAmbiguous(Entity earlier) {
    List<T> all = of(earlier.name());
    return earlier.source() == null
        && all.size() > 1
        && all.stream()
            .allMatch(each -> each.source() != null && !each.name().equals(earlier.name()));
  }

  /** The only namesake with the same superclass and all of the earlier one's members, or null. */
  public @Nullable T shapedLike(Declaration earlier) {
    return only(of(earlier.name()), each -> each instanceof Declaration now && fits(earlier, now));
  }

  /** The Java classes of a name's namesakes, for a message. */
  public String sourcesOf(String name) {
    return of(name).stream().map(Entity::source).sorted().collect(Collectors.joining(" or "));
  }

  private static boolean fits(Declaration earlier, Declaration now) {
    return simpleName(Objects.toString(earlier.superclass(), ""))
            .equals(simpleName(Objects.toString(now.superclass(), "")))
        && earlier.members().stream()
            .allMatch(
                old -> old.isRemoved() || now.members().stream().anyMatch(old::sharesNameWith));
  }

  /** Null unless exactly one passes the test. */
  public static <T> @Nullable T only(List<T> all, Predicate<? super T> test) {
    List<T> passing = all.stream().filter(test).limit(2).collect(Collectors.toList());
    return passing.size() == 1 ? passing.get(0) : null;
  }
}
