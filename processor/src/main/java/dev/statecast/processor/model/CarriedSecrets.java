package dev.statecast.processor.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * An object of a struct's inner class takes its outer instance along, which no source shows. This
 * finds where that would send a struct past the condition of a property that holds it.
 */
public final class CarriedSecrets {
  /** A property, or a value of an event or an RPC, with the conditions that keep it from peers. */
  public record Place(
      Summary owner, Declaration declaration, Member member, Set<String> conditions) {
    boolean hides(Place secret) {
      return conditions.contains("SERVER_ONLY") || conditions.containsAll(secret.conditions);
    }

    @Override
    public String toString() {
      String holder = declaration.name().replace('$', '.');
      return declaration.kind() == Declaration.Kind.RPC || isOuter(member)
          ? holder
          : holder + "." + member.name();
    }
  }

  /** {@code carrier} may send an object of {@code inner}, and so what {@code secret} holds. */
  public record Leak(Place carrier, String inner, String outer, Place secret) {}

  private final Collection<Summary> summaries;
  private final Map<String, Declaration> declarations = new TreeMap<>();

  private CarriedSecrets(Collection<Summary> summaries) {
    this.summaries = summaries;
    for (Summary summary : summaries) {
      summary.description().declarations().forEach(each -> declarations.put(each.name(), each));
    }
  }

  /** At most one for each inner class. */
  public static List<Leak> in(Collection<Summary> summaries) {
    return new CarriedSecrets(summaries).find();
  }

  private List<Leak> find() {
    List<Leak> leaks = new ArrayList<>();
    for (Declaration inner : declarations.values()) {
      for (Member member : inner.members()) {
        if (isOuter(member) && member.requireType().kind().isNamed()) {
          addLeak(inner, member, leaks);
        }
      }
    }
    return leaks;
  }

  private void addLeak(Declaration inner, Member link, List<Leak> leaks) {
    String outer = Member.classOf(link.requireType().name());
    Set<String> holdOuter = holdersOf(outer, member -> !isOuter(member));
    Set<String> holdInner = holdersOf(inner.name(), member -> true);
    List<Place> secrets = new ArrayList<>();
    List<Place> carriers = new ArrayList<>();
    for (Place place : places()) {
      if (!isOuter(place.member) && !place.conditions.isEmpty() && names(place.member, holdOuter)) {
        secrets.add(place);
      }
      if (names(place.member, holdInner)
          || (place.declaration.equals(inner) && isOuter(place.member))) {
        carriers.add(place);
      }
    }
    for (Place secret : secrets) {
      for (Place carrier : carriers) {
        if (!carrier.hides(secret)) {
          leaks.add(new Leak(carrier, Member.classOf(inner.name()), outer, secret));
          return;
        }
      }
    }
  }

  /** A value type, and those that reach it through members of a certain kind. */
  private Set<String> holdersOf(String type, Predicate<Member> isFollowed) {
    Set<String> holders = new HashSet<>(Set.of(type));
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Declaration each : declarations.values()) {
        if (each.members().stream().filter(isFollowed).anyMatch(member -> names(member, holders))) {
          grew |= holders.add(each.name());
        }
      }
    }
    return holders;
  }

  private List<Place> places() {
    List<Place> places = new ArrayList<>();
    for (Summary owner : summaries) {
      for (Declaration each : owner.description().declarations()) {
        if (each.kind().isNumbered()) {
          addPlaces(owner, each, places);
        }
      }
    }
    return places;
  }

  /** A class's condition also covers the properties that it inherits. */
  private void addPlaces(Summary owner, Declaration declaration, List<Place> places) {
    List<Declaration> lineage = new ArrayList<>();
    Set<String> ofClass = new TreeSet<>();
    for (Declaration level = declaration; level != null; ) {
      lineage.add(level);
      addCondition(level.attributes(), ofClass);
      level = level.superclass() == null ? null : declarations.get(level.superclass());
    }
    for (Declaration level : lineage) {
      for (Member member : level.members()) {
        Set<String> conditions = new TreeSet<>(ofClass);
        addCondition(member.attributes(), conditions);
        places.add(new Place(owner, level, member, conditions));
      }
    }
  }

  private static void addCondition(Attributes attributes, Set<String> conditions) {
    String condition = attributes.get(Attributes.CONDITION);
    if (condition != null && !condition.equals("SKIP_OWNER")) {
      conditions.add(condition);
    }
  }

  private static boolean names(Member member, Set<String> types) {
    return member.namedTypes().stream().anyMatch(type -> types.contains(type.name()));
  }

  private static boolean isOuter(Member member) {
    return member.name().equals(Member.OUTER);
  }
}
