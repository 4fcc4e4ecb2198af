package dev.statecast.processor.model;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives each class and event its name in a schema. That is the name that a lock has for it; or its
 * simple name, unless a {@link Namesakes namesake} has as good a claim; or its qualified name.
 */
public final class SchemaNames {
  private static final Comparator<Summary> BEST_CLAIM_FIRST =
      Comparator.comparing((Summary each) -> each.origin().marking())
          .thenComparing(Summary::isEvent);

  private final Namesakes<Declaration> locked;
  private final Set<String> valueTypes = new HashSet<>();

  /** By the qualified name of the Java class. */
  private final Map<String, String> names = new HashMap<>();

  /** Throws if the lock has a name that could be either of two classes'. */
  public SchemaNames(Collection<Summary> all, Description lock) {
    locked = new Namesakes<>(lock.declarations());
    Map<String, List<Summary>> groups = new TreeMap<>();
    for (Summary summary : all) {
      summary.description().declarations().stream()
          .filter(each -> !each.kind().isNumbered())
          .forEach(each -> valueTypes.add(each.name()));
      if (!summary.isStruct()) {
        groups.computeIfAbsent(summary.declaration().name(), key -> new ArrayList<>()).add(summary);
      }
    }
    groups.forEach(this::name);
  }

  /** The name of a class or an event; null for any other Java class. */
  public @Nullable String of(String qualifiedName) {
    return names.get(qualifiedName);
  }

  /** A summary as the schema has it, with its name and its parent's. */
  public Summary apply(Summary summary) {
    String name = of(summary.source().canonicalName());
    String parent = summary.origin().parent();
    return name == null ? summary : summary.named(name, parent == null ? null : of(parent));
  }

  private void name(String simpleName, List<Summary> group) {
    List<Summary> open = new ArrayList<>(group);
    List<Declaration> entries = new ArrayList<>(locked.of(simpleName));
    entries.removeIf(entry -> group.stream().noneMatch(each -> isOfKind(entry, each)));
    boolean isLocked = entries.stream().anyMatch(entry -> entry.name().equals(simpleName));
    Summary heir = valueTypes.contains(simpleName) ? null : bestClaim(group);

    keep(entries, open, (entry, each) -> each.source().reflectionName().equals(entry.source()));
    keep(entries, open, SchemaNames::hasMoved);
    keep(entries, open, (entry, each) -> entry.name().equals(qualified(each)));
    for (Declaration entry : List.copyOf(entries)) {
      if (entry.name().equals(simpleName)) {
        keepSimpleName(entry, open, group);
      }
    }
    for (Summary each : open) {
      boolean isHeir = each.equals(heir) && !isLocked;
      names.put(each.source().canonicalName(), isHeir ? simpleName : qualified(each));
    }
  }

  /** Gives an entry's name to the one class that is it, and takes both out of their lists. */
  private void keep(
      List<Declaration> entries, List<Summary> open, BiPredicate<Declaration, Summary> isSame) {
    for (Declaration entry : List.copyOf(entries)) {
      Summary same =
          Namesakes.only(open, each -> isOfKind(entry, each) && isSame.test(entry, each));
      if (same != null && Namesakes.only(entries, other -> isSame.test(other, same)) != null) {
        names.put(same.source().canonicalName(), entry.name());
        entries.remove(entry);
        open.remove(same);
      }
    }
  }

  /** For an entry whose Java class is gone, or which an earlier release wrote without one. */
  private void keepSimpleName(Declaration entry, List<Summary> open, List<Summary> group) {
    List<Summary> rivals = new ArrayList<>(group);
    rivals.removeIf(each -> !isOfKind(entry, each));
    Summary same = bestClaim(rivals);
    if (same == null && entry.source() == null && !entry.isRemoved()) {
      same = shapedLike(entry, rivals);
    }
    if (same != null && open.remove(same)) {
      names.put(same.source().canonicalName(), entry.name());
    }
  }

  private static Summary shapedLike(Declaration entry, List<Summary> rivals) {
    List<Declaration> sourced =
        rivals.stream()
            .map(each -> each.declaration().with(Attributes.SOURCE, each.source().reflectionName()))
            .toList();
    Namesakes<Declaration> namesakes = new Namesakes<>(sourced);
    Declaration same = namesakes.shapedLike(entry);
    if (same == null) {
      throw new Mistake(Problem.AMBIGUOUS_LOCK, entry.name(), namesakes.sourcesOf(entry.name()));
    }
    return rivals.get(sourced.indexOf(same));
  }

  /** Null if two have an equal one. */
  private static @Nullable Summary bestClaim(List<Summary> group) {
    Summary best = group.stream().min(BEST_CLAIM_FIRST).orElseThrow();
    return Namesakes.only(group, each -> BEST_CLAIM_FIRST.compare(each, best) == 0);
  }

  private static boolean isOfKind(Declaration entry, Summary summary) {
    return entry.kind() == summary.declaration().kind();
  }

  /** Whether only the package differs. */
  private static boolean hasMoved(Declaration entry, Summary summary) {
    String was = entry.source();
    return was != null
        && !entry.isRemoved()
        && was.substring(was.lastIndexOf('.') + 1)
            .equals(String.join("$", summary.source().simpleNames()));
  }

  /** With slashes, since value types go by names with dots. */
  private static String qualified(Summary summary) {
    ClassName type = summary.source();
    ClassName outer = type.enclosingClassName();
    String place = outer != null ? outer.canonicalName() : type.packageName();
    return (place.isEmpty() ? "default" : place.replace('.', '/'))
        + "/"
        + summary.declaration().name();
  }
}
