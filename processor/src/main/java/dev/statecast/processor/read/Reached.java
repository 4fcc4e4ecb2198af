package dev.statecast.processor.read;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.model.MarkedClass.OpenReference;
import dev.statecast.processor.model.RecordType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** What the properties of one marked class lead to, gathered while their types are read. */
final class Reached {
  final Map<String, Declaration> declarations = new TreeMap<>();
  final Map<String, RecordType> records = new TreeMap<>();
  final SortedSet<String> uses = new TreeSet<>();
  final SortedSet<String> adapters = new TreeSet<>();

  /** The members that hold unmarked types of actors. */
  final Set<OpenReference> openReferences = new LinkedHashSet<>();

  /** The member whose type is being read. */
  Place place = new Place("", "", "");

  /** As in an {@link OpenReference}. */
  record Place(String owner, String member, String advice) {}

  void noteOpenReference(String type) {
    openReferences.add(new OpenReference(place.owner(), place.member(), type, place.advice()));
  }

  void declare(Declaration.Kind kind, String name, List<Member> members) {
    declarations.put(name, new Declaration(kind, name, 0, Attributes.NONE, members));
  }
}
