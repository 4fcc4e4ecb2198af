package dev.statecast.processor.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.ConstructorText;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Joins summaries, which have their names in the schema, into a numbered whole. */
public final class SchemaAssembler {
  private final List<Summary> all;
  private final Description description;

  /** Throws a {@code DescriptionException} if two of them disagree on a type. */
  public SchemaAssembler(List<Summary> all, Numbering numbering) {
    this.all = all;
    List<Declaration> declarations = new ArrayList<>();
    Set<String> unmarked = new HashSet<>();
    for (Summary summary : all) {
      declarations.addAll(summary.description().declarations());
      if (summary.origin().marking() == Origin.Marking.INHERITED) {
        unmarked.add(summary.declaration().name());
      }
    }
    // Unmarked classes come last, so that they move no marked class's number.
    Comparator<String> order =
        Comparator.<String, Boolean>comparing(unmarked::contains)
            .thenComparing(Comparator.naturalOrder());
    description =
        new Description(numbering.numberAll(new Description(declarations).declarations(), order));
    Declaration tooHigh = description.find(Declaration.Kind.CLASS, Member.MAX_NUMBER + 1);
    if (tooHigh != null) {
      throw new Mistake(Problem.TOO_MANY_CLASSES, tooHigh.name(), Member.MAX_NUMBER);
    }
  }

  /** The description with each class's and event's Java class, as a lock has it. */
  public Description withSources() {
    Map<String, Declaration> byName = new HashMap<>();
    description.declarations().forEach(each -> byName.put(each.name(), each));
    all.stream()
        .filter(summary -> !summary.isStruct())
        .forEach(summary -> byName.put(summary.declaration().name(), sourced(summary)));
    return new Description(byName.values());
  }

  /**
   * The whole schema, with its listing.
   *
   * @param asGenerated the same classes in the same order, as their own code describes them
   * @param isSubtype for the qualified names of a Java class and of another type
   */
  public SchemaModel assemble(
      SchemaName name,
      List<Summary> asGenerated,
      BiPredicate<String, String> isSubtype,
      @Nullable Description lock) {
    SortedMap<Integer, Summary> classes = byNumber(Declaration.Kind.CLASS);
    List<Declaration> listing = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      list(all.get(i), asGenerated.get(i).description(), listing);
    }
    for (Declaration each : description.declarations()) {
      String bound = each.classBound();
      List<Integer> tops = bound == null ? List.of() : topClassesWithin(bound, classes, isSubtype);
      if (!tops.isEmpty()) {
        listing.add(
            each.with(
                Attributes.TOP_CLASSES,
                tops.stream().map(String::valueOf).collect(Collectors.joining(","))));
      }
    }
    listing.sort(Comparator.comparing(Declaration::kind).thenComparingInt(Declaration::number));
    return new SchemaModel(
        name, classes, byNumber(Declaration.Kind.EVENT), description, listing, lock);
  }

  /** The numbers of the classes that are subtypes of a Java type, and whose parents are not. */
  public static List<Integer> topClassesWithin(
      String bound, SortedMap<Integer, Summary> classes, BiPredicate<String, String> isSubtype) {
    List<Integer> tops = new ArrayList<>();
    classes.forEach(
        (number, each) -> {
          String parent = each.origin().parent();
          if (isSubtype.test(each.source().canonicalName(), bound)
              && (parent == null || !isSubtype.test(parent, bound))) {
            tops.add(number);
          }
        });
    return tops;
  }

  private void list(Summary summary, Description generated, List<Declaration> listing) {
    if (summary.code() instanceof ClassCode.Line line) {
      String constructors = ConstructorText.print(line.constructors());
      Declaration whole = sourced(summary);
      listing.add(
          constructors.isEmpty() ? whole : whole.with(Attributes.CONSTRUCTORS, constructors));
      return;
    }
    for (Declaration each : summary.description().declarations()) {
      if (!each.equals(generated.find(each.name()))) {
        listing.add(numbered(each).with(each.attributes(), List.of()));
      }
    }
  }

  private Declaration sourced(Summary summary) {
    return numbered(summary.declaration())
        .with(Attributes.SOURCE, summary.source().reflectionName());
  }

  private Declaration numbered(Declaration declaration) {
    return description.require(declaration.kind(), declaration.name());
  }

  private SortedMap<Integer, Summary> byNumber(Declaration.Kind kind) {
    SortedMap<Integer, Summary> numbered = new TreeMap<>();
    for (Summary summary : all) {
      if (summary.declaration().kind() == kind) {
        numbered.put(numbered(summary.declaration()).number(), summary);
      }
    }
    return numbered;
  }
}
