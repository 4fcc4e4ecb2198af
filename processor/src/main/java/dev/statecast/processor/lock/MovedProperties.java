package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Audience;
import dev.statecast.internal.schema.Change;
import dev.statecast.internal.schema.ClassHierarchy;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Declaration.Kind;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.List;

/**
 * Follows properties that move to a superclass or a subclass. By its numbers such a move is a
 * removal and an addition, but the game and its saves keep the value, which may be a secret.
 */
final class MovedProperties {
  private record Place(Declaration layer, Member property, Audience audience) {}

  private MovedProperties() {}

  /** A breaking change for each moved property that is shown to more peers than it was. */
  static List<Change> thatReveal(Description before, Description after) {
    List<Change> changes = new ArrayList<>();
    for (Declaration now : after.numbered(Kind.CLASS)) {
      Declaration old = before.find(Kind.CLASS, now.number());
      if (old == null || now.isRemoved()) {
        continue;
      }
      List<Place> left = placesUnusedIn(after, ClassHierarchy.of(before, old));
      for (Place to : placesUnusedIn(before, ClassHierarchy.of(after, now))) {
        left.stream().filter(from -> reveals(from, to)).forEach(from -> changes.add(of(from, to)));
      }
    }
    return changes;
  }

  /** The properties of a class's actors that the other description lacks or has removed. */
  private static List<Place> placesUnusedIn(Description other, ClassHierarchy hierarchy) {
    List<Place> places = new ArrayList<>();
    for (Declaration layer : hierarchy.classes()) {
      Declaration there = other.find(Kind.CLASS, layer.number());
      for (Member property : layer.members()) {
        Member same = there == null || there.isRemoved() ? null : there.member(property.number());
        if (same == null || same.isRemoved()) {
          places.add(new Place(layer, property, hierarchy.audienceOf(property)));
        }
      }
    }
    return places;
  }

  private static boolean reveals(Place from, Place to) {
    return !to.property().isRemoved()
        && from.layer().number() != to.layer().number()
        && to.audience().showsMoreThan(from.audience())
        && to.property().sharesNameWith(from.property());
  }

  private static Change of(Place from, Place to) {
    return new Change(
        Change.Effect.BREAKING,
        to.layer().name(),
        to.property().name(),
        "is "
            + to.audience()
            + " and takes the place of "
            + from.layer().name()
            + "."
            + from.property().name()
            + ", which was "
            + from.audience());
  }
}
