package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Change;
import dev.statecast.internal.schema.ClassHierarchy;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Declaration.Kind;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Entity;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Spelling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Finds earlier names that a lock has never known: a mistyped one loses the value in silence. */
final class UnknownRenames {
  private final Description locked;
  private final Description schema;
  private final Succession succession;
  private final List<Change> found = new ArrayList<>();

  private UnknownRenames(Description locked, Description schema) {
    this.locked = locked;
    this.schema = schema;
    succession = new Succession(locked, schema.declarations());
  }

  /**
   * @param foreign the names of the declarations that other modules' locks answer for
   */
  static List<Change> in(Description schema, Description locked, Set<String> foreign) {
    UnknownRenames search = new UnknownRenames(locked, schema);
    // A first lock knows no earlier name, and saves from before it may.
    if (!locked.declarations().isEmpty()) {
      schema.declarations().stream()
          .filter(each -> !foreign.contains(each.name()))
          .forEach(search::check);
    }
    return search.found;
  }

  private void check(Declaration declaration) {
    if (declaration.kind().isNumbered()) {
      check(declaration, declaration.name(), "", () -> namesOfItsKind(declaration));
    } else if (succession.predecessor(declaration.name()) == null) {
      // A value type that is new here may have a past in a library.
      return;
    }
    for (Member member : declaration.members()) {
      check(member, declaration.name(), member.name(), () -> namesOfMembers(declaration));
    }
  }

  private void check(Entity entity, String owner, String member, Supplier<Set<String>> lookUp) {
    for (String former : entity.formerNames()) {
      Set<String> known = lookUp.get();
      String name = entity instanceof Declaration each ? asWritten(each, former) : former;
      if (!known.contains(name)) {
        String hint = Spelling.nearest(name, known).map(" (is it \"%s\"?)"::formatted).orElse("");
        found.add(new Change(Change.Effect.BREAKING, owner, member, '"' + name + '"' + hint));
      }
    }
  }

  /** For an RPC, those of its own class. */
  private Set<String> namesOfItsKind(Declaration declaration) {
    String owner = declaration.attributes().get(Attributes.CLASS);
    Declaration oldOwner = owner == null ? null : succession.predecessor(owner);
    Set<String> names = new HashSet<>();
    for (Declaration old : locked.numbered(declaration.kind())) {
      if (Objects.equals(
          old.attributes().get(Attributes.CLASS), oldOwner == null ? owner : oldOwner.name())) {
        old.allNames().forEach(name -> names.add(asWritten(old, name)));
      }
    }
    return names;
  }

  /** A save follows a property to a superclass or a subclass, so their names count too. */
  private Set<String> namesOfMembers(Declaration declaration) {
    List<Declaration> holders = new ArrayList<>();
    addWithAncestors(declaration, holders);
    for (Declaration each : schema.numbered(Kind.CLASS)) {
      if (ClassHierarchy.of(schema, each).classes().contains(declaration)) {
        ClassHierarchy.of(schema, each)
            .classes()
            .forEach(layer -> addWithAncestors(layer, holders));
      }
    }
    Set<String> names = new HashSet<>();
    holders.forEach(holder -> holder.members().forEach(member -> names.addAll(member.allNames())));
    return names;
  }

  private void addWithAncestors(Declaration now, List<Declaration> holders) {
    Declaration old = succession.predecessor(now.name());
    if (old != null) {
      holders.addAll(ClassHierarchy.of(locked, old).classes());
    }
  }

  /** An annotation names an RPC without its class. */
  private static String asWritten(Declaration declaration, String name) {
    return declaration.kind() == Kind.RPC ? name.substring(name.lastIndexOf('$') + 1) : name;
  }
}
