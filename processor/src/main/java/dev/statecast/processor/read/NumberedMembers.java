package dev.statecast.processor.read;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.model.Numbering;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The members of a class or a struct, with their numbers.
 *
 * @param items what they were made of, in the order of the numbers
 */
record NumberedMembers<T>(List<Member> members, List<T> items) {
  /** {@code subclasses} is the union of a struct's subclasses, which is numbered as a field is. */
  static <T> NumberedMembers<T> of(
      Numbering numbering,
      String owner,
      Map<String, T> byName,
      BiFunction<T, Integer, Member> member,
      @Nullable WireType subclasses) {
    Set<String> names = new HashSet<>(byName.keySet());
    if (subclasses != null) {
      names.add(Member.SUBCLASS);
    }
    List<Member> members = new ArrayList<>();
    SortedMap<Integer, T> items = new TreeMap<>();
    numbering
        .number(owner, names)
        .forEach(
            (name, number) -> {
              T item = byName.get(name);
              if (item == null) {
                members.add(new Member(name, number, subclasses, Attributes.NONE));
              } else {
                members.add(member.apply(item, number));
                items.put(number, item);
              }
            });
    return new NumberedMembers<>(members, List.copyOf(items.values()));
  }
}
