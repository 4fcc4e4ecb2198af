package dev.statecast.processor.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.WireType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Tells which types have a certain kind of value somewhere inside. */
public final class Holders {
  private final Set<String> described = new HashSet<>();
  private final Set<String> holding = new HashSet<>();

  private final Predicate<WireType.Kind> wanted;
  private final boolean inKeys;

  public static Holders ofActors(Collection<Summary> summaries) {
    return new Holders(summaries, kind -> kind == WireType.Kind.ACTOR, /* inKeys= */ true);
  }

  /** The types in which a precision has something to round. */
  public static Holders ofFloats(Collection<Summary> summaries) {
    return new Holders(summaries, WireType.Kind::isFloating, /* inKeys= */ false);
  }

  private Holders(Collection<Summary> summaries, Predicate<WireType.Kind> wanted, boolean inKeys) {
    this.wanted = wanted;
    this.inKeys = inKeys;
    List<Declaration> all = new ArrayList<>();
    summaries.forEach(summary -> all.addAll(summary.description().declarations()));
    all.forEach(declaration -> described.add(declaration.name()));
    all.removeIf(declaration -> declaration.kind() == Declaration.Kind.ENUM);
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Declaration declaration : all) {
        if (declaration.members().stream().anyMatch(member -> mayHold(member.requireType()))) {
          grew |= holding.add(declaration.name());
        }
      }
    }
  }

  /** A struct that has a mistake is not described, and gets the benefit of the doubt. */
  public boolean mayHold(WireType type) {
    if (type.kind().isNamed()) {
      return holding.contains(type.name()) || !described.contains(type.name());
    }
    int keys = type.kind().isKeyed() && !inKeys ? 1 : 0;
    return wanted.test(type.kind()) || type.arguments().stream().skip(keys).anyMatch(this::mayHold);
  }
}
