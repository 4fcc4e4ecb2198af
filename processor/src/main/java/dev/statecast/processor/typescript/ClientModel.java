package dev.statecast.processor.typescript;

import dev.statecast.internal.schema.Audience;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Declaration.Kind;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.model.JavaFacts;
import dev.statecast.processor.model.SchemaModel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The part of a schema that a client can meet, as TypeScript's classes and names. One Java class
 * may have several declarations, such as an event that is also a struct's field, and gets one
 * class.
 */
final class ClientModel {
  static final String UUID = "java.util.UUID";

  final SchemaModel schema;
  final JavaFacts facts;
  final Scope scope = Scope.ofModule();
  final String schemaName;
  final String netIdsName;

  /** Without the predicted methods. */
  final List<Declaration> rpcs;

  private final Description description;
  private final Map<String, Declaration> valueTypes = new TreeMap<>();

  /** The Java type of each declaration by its name, and the reverse. */
  private final Map<String, String> javaTypes = new HashMap<>();

  private final Map<String, List<Declaration>> declarations = new LinkedHashMap<>();

  /** For the declaration of a subclass, that of its parent. */
  private final Map<String, String> parents = new HashMap<>();

  private final Map<String, String> names;
  private final Map<String, ClientClass> classes = new LinkedHashMap<>();

  ClientModel(SchemaModel schema, JavaFacts facts) {
    this.schema = schema;
    this.facts = facts;
    description = schema.description();
    schemaName = scope.claim(schema.name().schema().simpleName());
    netIdsName = scope.claim(schema.name().netIds().simpleName());
    rpcs = description.numbered(Kind.RPC).stream().filter(rpc -> !rpc.runsInSteps()).toList();
    Set<String> favoured = new HashSet<>();
    List<Declaration> roots = new ArrayList<>(rpcs);
    for (Kind kind : List.of(Kind.CLASS, Kind.EVENT)) {
      for (Declaration each : description.numbered(kind)) {
        roots.add(each);
        add(each, sourceOf(each));
        if (each.superclass() != null) {
          parents.put(each.name(), each.superclass());
        }
        if (!each.name().contains("/")) {
          favoured.add(sourceOf(each));
        }
      }
    }
    reachValueTypes(roots);
    names = TypeNames.of(declarations.keySet(), favoured, scope);
    declarations.forEach(
        (type, all) -> {
          if (all.get(0).kind() != Kind.ENUM && all.get(0).kind() != Kind.UNION) {
            classOf(type);
          }
        });
  }

  /** The members that a client may be sent. */
  static List<Member> sent(Declaration owner) {
    return owner.members().stream()
        .filter(member -> Audience.of(member) != Audience.SERVER_ONLY)
        .toList();
  }

  /** Whether it is the union by which a struct holds what its subclasses add. */
  static boolean isSubclasses(Declaration union) {
    return union.name().endsWith(Member.SUBCLASSES_SUFFIX);
  }

  /** The qualified name of a class's or an event's Java class. */
  String sourceOf(Declaration numbered) {
    var summaries = numbered.kind() == Kind.CLASS ? schema.classes() : schema.events();
    return Objects.requireNonNull(summaries.get(numbered.number())).source().canonicalName();
  }

  /** Each after its superclass. */
  Collection<ClientClass> classes() {
    return classes.values();
  }

  /** The enums, structs and unions, sorted by their names. */
  Collection<Declaration> valueTypes() {
    return valueTypes.values();
  }

  /** The name of a declaration's type. */
  String nameOf(String declaration) {
    return Objects.requireNonNull(names.get(javaTypes.get(declaration)));
  }

  ClientClass classOf(Declaration declaration) {
    return classOf(Objects.requireNonNull(javaTypes.get(declaration.name())));
  }

  private ClientClass classOf(String javaType) {
    ClientClass known = classes.get(javaType);
    if (known != null) {
      return known;
    }
    List<Declaration> all = Objects.requireNonNull(declarations.get(javaType));
    // A subclass's whole message, if it has one, repeats the fields that it inherits.
    Declaration own =
        all.stream()
            .filter(each -> parents.containsKey(each.name()))
            .findFirst()
            .orElse(all.get(0));
    String parent = javaTypes.get(parents.get(own.name()));
    ClientClass made =
        new ClientClass(
            nameOf(own.name()),
            parent == null ? null : classOf(parent),
            own.kind() == Kind.CLASS,
            facts.abstractTypes().contains(own.name()));
    fieldsOf(own).forEach(member -> made.add(own, member));
    for (Declaration each : all) {
      fieldsOf(each)
          .filter(member -> made.find(member.name()) == null)
          .forEach(member -> made.add(each, member));
    }
    classes.put(javaType, made);
    return made;
  }

  private static Stream<Member> fieldsOf(Declaration owner) {
    return sent(owner).stream().filter(member -> !member.name().equals(Member.SUBCLASS));
  }

  private void reachValueTypes(List<Declaration> roots) {
    Deque<Declaration> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      for (Member member : sent(open.remove())) {
        for (WireType type : member.namedTypes()) {
          Declaration named = description.require(type);
          if (!named.name().equals(UUID) && valueTypes.put(named.name(), named) == null) {
            open.add(named);
          }
        }
      }
    }
    for (Declaration each : valueTypes.values()) {
      String name = each.name();
      if (isSubclasses(each)) {
        String parent = name.substring(0, name.length() - Member.SUBCLASSES_SUFFIX.length());
        javaTypes.put(name, parent);
        for (Member subclass : each.members()) {
          parents.putIfAbsent(subclass.requireType().name(), name);
        }
      } else if (each.classBound() == null) {
        add(
            each,
            name.contains(Member.FIELDS_SUFFIX)
                ? name.substring(0, name.indexOf(Member.FIELDS_SUFFIX))
                : name);
      }
    }
  }

  private void add(Declaration declaration, String javaType) {
    javaTypes.put(declaration.name(), javaType);
    declarations.computeIfAbsent(javaType, type -> new ArrayList<>()).add(declaration);
  }
}
