package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What a lock should hold: today's schema, and all that the sources have lost, marked removed. */
final class NextEntries {
  private final Description locked;
  private final Description schema;
  private final Map<String, Declaration> next = new TreeMap<>();

  private NextEntries(Description locked, Description schema) {
    this.locked = locked;
    this.schema = schema;
  }

  static Description of(Description locked, Description schema) {
    return new NextEntries(locked, schema).build();
  }

  private Description build() {
    Succession succession = new Succession(locked, schema.declarations());
    for (Declaration each : schema.declarations()) {
      next.put(
          each.name(),
          withRemovedMembers(succession.remembering(each), succession.predecessor(each.name())));
    }
    for (Declaration old : locked.declarations()) {
      if (old.kind().isNumbered() && schema.find(old.kind(), old.number()) == null) {
        String name = nameInNext(old);
        next.put(
            name, new Declaration(old.kind(), name, old.number(), removed(old), old.members()));
      }
    }
    keepTypesOfRemovedMembers();
    return new Description(next.values());
  }

  private static Declaration withRemovedMembers(Declaration now, @Nullable Declaration old) {
    List<Member> members = new ArrayList<>(now.members());
    Set<String> names = new HashSet<>();
    members.forEach(member -> names.add(member.name()));
    for (Member member : old == null ? List.<Member>of() : old.members()) {
      if (now.member(member.number()) == null) {
        String name = names.contains(member.name()) ? displaced(member) : member.name();
        members.add(
            new Member(
                name,
                member.number(),
                member.type(),
                member.attributes().with(Attributes.REMOVED, "true")));
      }
    }
    return now.with(now.attributes(), members);
  }

  /** The classes that it names may have been renamed since. */
  private Attributes removed(Declaration old) {
    Attributes attributes = old.attributes().with(Attributes.REMOVED, "true");
    for (String key : List.of(Attributes.EXTENDS, Attributes.CLASS)) {
      String named = attributes.get(key);
      if (named != null) {
        attributes =
            attributes.with(key, nameInNext(locked.require(Declaration.Kind.CLASS, named)));
      }
    }
    return attributes;
  }

  private String nameInNext(Declaration old) {
    Declaration now = schema.find(old.kind(), old.number());
    if (now != null) {
      return now.name();
    }
    return schema.find(old.name()) == null ? old.name() : displaced(old);
  }

  /** A name that no source can have, for a removed entry whose own has been taken. */
  private static String displaced(Entity old) {
    return old.name() + "~" + old.number();
  }

  /** A member may come back, and then its type needs its old numbers. */
  private void keepTypesOfRemovedMembers() {
    Deque<Declaration> open = new ArrayDeque<>(next.values());
    while (!open.isEmpty()) {
      Declaration holder = open.remove();
      List<Member> members = new ArrayList<>();
      for (Member member : holder.members()) {
        WireType type = member.type();
        members.add(
            new Member(
                member.name(),
                member.number(),
                type == null ? null : keep(type, open),
                member.attributes()));
      }
      next.put(holder.name(), holder.with(holder.attributes(), members));
    }
  }

  private WireType keep(WireType type, Deque<Declaration> open) {
    if (!type.kind().isNamed()) {
      return new WireType(
          type.kind(),
          type.boxed(),
          "",
          type.arguments().stream().map(each -> keep(each, open)).toList());
    }
    String name = type.name();
    Declaration taken = next.get(name);
    // The name may have passed to another kind, as when an enum has become a record.
    while (taken != null && !taken.kind().name().equals(type.kind().name())) {
      name += "~";
      taken = next.get(name);
    }
    if (taken == null) {
      Declaration old = locked.require(type);
      Declaration kept = new Declaration(old.kind(), name, 0, old.attributes(), old.members());
      next.put(name, kept);
      open.add(kept);
    }
    return WireType.named(type.kind(), name);
  }
}
