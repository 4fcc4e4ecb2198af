package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Finds which of a lock's declarations each of today's is, through renames and moves. */
final class Succession {
  private final Description locked;
  private final Map<String, Declaration> current = new TreeMap<>();
  private final Map<String, Declaration> predecessors = new HashMap<>();
  private final Map<String, Integer> numbers = new HashMap<>();
  private final Deque<Declaration> waiting = new ArrayDeque<>();

  Succession(Description locked, Collection<Declaration> declarations) {
    this(locked, declarations, Comparator.naturalOrder());
  }

  /** New declarations are numbered in this order of their names. */
  Succession(Description locked, Collection<Declaration> declarations, Comparator<String> order) {
    this.locked = locked;
    declarations.forEach(each -> current.putIfAbsent(each.name(), each));
    for (Declaration.Kind kind : Declaration.Kind.values()) {
      List<Declaration> ofKind =
          current.values().stream().filter(each -> each.kind() == kind).toList();
      if (kind.isNumbered()) {
        Sequence<Declaration> sequence =
            new Sequence<>(
                locked.numbered(kind), ofKind.stream().map(this::withClassRenames).toList(), order);
        numbers.putAll(sequence.numbers());
        ofKind.forEach(each -> link(each, sequence.predecessor(each.name())));
      } else {
        ofKind.forEach(each -> link(each, locked.find(kind, each.name())));
      }
    }
    while (!waiting.isEmpty()) {
      followMembers(waiting.remove());
    }
  }

  @Nullable Declaration predecessor(String name) {
    return predecessors.get(name);
  }

  /** The number of a class, or of another declaration that has one. */
  int number(String name) {
    return Objects.requireNonNull(numbers.get(name), name);
  }

  /** A number for each member's name. */
  Map<String, Integer> memberNumbers(Declaration declaration) {
    return members(declaration).numbers();
  }

  /** The declaration with the earlier names that the lock remembers, its own and its members'. */
  Declaration remembering(Declaration declaration) {
    Sequence<Member> sequence = members(declaration);
    List<Member> members = new ArrayList<>();
    for (Member each : declaration.members()) {
      Attributes attributes = Sequence.remembering(each, sequence.predecessor(each.name()));
      members.add(each.with(attributes));
    }
    return declaration.with(
        Sequence.remembering(declaration, predecessor(declaration.name())), members);
  }

  private Sequence<Member> members(Declaration declaration) {
    Declaration old = predecessor(declaration.name());
    return new Sequence<>(
        old == null ? List.of() : old.members(), declaration.members(), Comparator.naturalOrder());
  }

  /** What is named after its class, as {@code Hero$move} is, is renamed with the class. */
  private Declaration withClassRenames(Declaration declaration) {
    String owner = declaration.attributes().get(Attributes.CLASS);
    Declaration oldOwner = owner == null ? null : predecessor(owner);
    if (owner == null || oldOwner == null || !declaration.name().startsWith(owner + "$")) {
      return declaration;
    }
    List<String> names =
        declaration.allNames().stream()
            .filter(name -> name.startsWith(owner + "$"))
            .map(name -> oldOwner.name() + name.substring(owner.length()))
            .toList();
    return declaration.with(declaration.attributes().withFormerNames(names), declaration.members());
  }

  private void link(Declaration now, @Nullable Declaration old) {
    if (old != null && predecessors.putIfAbsent(now.name(), old) == null) {
      waiting.add(now);
    }
  }

  /** A value type under a new name takes after the one that the same member held. */
  private void followMembers(Declaration holder) {
    Sequence<Member> sequence = members(holder);
    for (Member member : holder.members()) {
      Member old = sequence.predecessor(member.name());
      List<WireType> were = old == null ? List.of() : old.namedTypes();
      List<WireType> are = member.namedTypes();
      for (int i = 0; i < Math.min(were.size(), are.size()); i++) {
        Declaration was = locked.require(were.get(i));
        Declaration type = current.get(are.get(i).name());
        if (type != null && type.kind() == was.kind() && type.isAkinTo(was)) {
          link(type, was);
        }
      }
    }
  }
}
