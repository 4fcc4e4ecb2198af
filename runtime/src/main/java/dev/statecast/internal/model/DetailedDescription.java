package dev.statecast.internal.model;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.ClassHierarchy;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Builds {@link SchemaModel#detailed}. */
final class DetailedDescription {
  private DetailedDescription() {}

  static Description of(Description plain, Map<Integer, Class<?>> types, Listing listing) {
    List<Declaration> all = new ArrayList<>();
    for (Declaration each : plain.declarations()) {
      if (each.kind() == Declaration.Kind.CLASS) {
        all.add(each.with(Attributes.SOURCE, sourceOf(each, types)));
      } else if (each.classBound() != null) {
        all.add(
            each.with(
                each.attributes(),
                constantsOf(ClassHierarchy.within(each, plain, listing.lines), types)));
      } else {
        all.add(each);
      }
    }
    return new Description(all);
  }

  private static List<Member> constantsOf(List<Declaration> classes, Map<Integer, Class<?>> types) {
    List<Member> constants = new ArrayList<>();
    for (Declaration type : classes) {
      Attributes attributes =
          Attributes.NONE
              .with(Attributes.SOURCE, sourceOf(type, types))
              .withFormerNames(type.formerNames());
      constants.add(new Member(type.name(), type.number(), null, attributes));
    }
    return constants;
  }

  private static String sourceOf(Declaration type, Map<Integer, Class<?>> types) {
    return Objects.requireNonNull(types.get(type.number())).getName();
  }
}
