package dev.statecast.internal.model;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;

/**
 * An object of a struct's inner class takes its outer instance along, which no source shows. That
 * must not bring a struct past the condition of a property that holds it.
 */
final class SecretOuters {
  private SecretOuters() {}

  /** The types of the outer instances that some condition may keep from a peer. */
  static Set<String> in(Description schema, Map<Integer, Class<?>> types) {
    List<Member> outers =
        schema.declarations().stream()
            .flatMap(each -> each.members().stream())
            .filter(member -> isOuter(member) && member.requireType().kind().isNamed())
            .collect(Collectors.toList());
    if (outers.isEmpty()) {
      return Set.of();
    }
    List<Member> properties = SecretProperties.in(schema, types);
    properties.removeIf(SecretOuters::isOuter);
    Set<String> secret = reach(schema, properties, (type, member) -> !isOuter(member));
    return outers.stream()
        .filter(
            outer ->
                !Collections.disjoint(
                    secret, reach(schema, List.of(outer), SecretOuters::isSubclass)))
        .map(outer -> outer.requireType().name())
        .collect(Collectors.toSet());
  }

  /** The Java classes of the value types that some members lead to. */
  private static Set<String> reach(
      Description schema, List<Member> from, BiPredicate<Declaration, Member> isFollowed) {
    Set<String> found = new HashSet<>();
    for (Deque<Member> open = new ArrayDeque<>(from); !open.isEmpty(); ) {
      for (WireType named : open.remove().namedTypes()) {
        Declaration type = schema.require(named);
        if (type.kind() != Declaration.Kind.ENUM && found.add(type.name())) {
          type.members().stream().filter(each -> isFollowed.test(type, each)).forEach(open::add);
        }
      }
    }
    return found.stream().map(Member::classOf).collect(Collectors.toSet());
  }

  private static boolean isSubclass(Declaration type, Member member) {
    return type.kind() == Declaration.Kind.UNION || member.name().equals(Member.SUBCLASS);
  }

  private static boolean isOuter(Member member) {
    return member.name().equals(Member.OUTER);
  }
}
