package dev.statecast.processor;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Origin;
import dev.statecast.processor.read.ActorClasses;
import dev.statecast.processor.read.GeneratedClasses;
import dev.statecast.processor.read.GeneratedNames;
import dev.statecast.processor.read.Mirrors;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/** Hands out the names of the generated classes, the same in a partial build as in a clean one. */
final class NamingStep {
  private record Claim(TypeElement type, Origin origin, boolean isQualified) {}

  private static final Comparator<Claim> BEST_FIRST =
      Comparator.comparing(Claim::isQualified)
          .thenComparing(claim -> claim.origin().marking())
          .thenComparingInt(claim -> claim.origin().type().simpleNames().size())
          .thenComparing(claim -> claim.origin().type(), ClassName::compareTo);

  private final Mirrors mirrors;
  private final Catalog catalog;
  private final Index index;
  private final GeneratedNames names;
  private final Numbering numbering;

  NamingStep(
      Mirrors mirrors, Catalog catalog, Index index, GeneratedNames names, Numbering numbering) {
    this.mirrors = mirrors;
    this.catalog = catalog;
    this.index = index;
    this.names = names;
    this.numbering = numbering;
  }

  /** Returns whether a class that was compiled earlier lacks code under the names that it gets. */
  boolean run() {
    // The reading of each class reports its mistakes.
    Findings ignored = new Findings();
    List<Claim> claims = new ArrayList<>();
    for (String name : index.classes()) {
      TypeElement type = mirrors.find(name);
      if (type != null && !ActorClasses.isBare(type)) {
        ignored.attempt(
            type,
            () ->
                claims.add(
                    new Claim(type, GeneratedClasses.originOf(type), numbering.isQualified(name))));
      }
    }
    claims.sort(BEST_FIRST);
    Set<String> own = Set.copyOf(index.classes());
    boolean lacksCode = false;
    for (Claim claim : claims) {
      TypeElement type = claim.type();
      names.give(type, own);
      lacksCode |= !catalog.isOfThisCompilation(Mirrors.name(type)) && !names.areInUse(type);
    }
    return lacksCode;
  }
}
