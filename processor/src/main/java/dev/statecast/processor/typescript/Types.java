package dev.statecast.processor.typescript;

import dev.statecast.internal.schema.ClassHierarchy;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.model.JavaFacts;
import dev.statecast.processor.model.Words;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Spells a member's type, its first value and its codec. */
final class Types {
  /** A type without null, and the expression for its codec. */
  private record Spelling(String type, String codec) {}

  private final ClientModel model;
  private final Description description;
  private final Map<String, List<Declaration>> choices = new HashMap<>();
  private final Map<String, String> codecNames = new HashMap<>();

  Types(ClientModel model) {
    this.model = model;
    description = model.schema.description();
    Description listing = new Description(model.schema.listing());
    for (Declaration each : description.declarations()) {
      if (each.classBound() != null) {
        choices.put(each.name(), ClassHierarchy.within(each, description, listing));
      }
    }
    for (Declaration each : model.valueTypes()) {
      codecNames.put(each.name(), model.scope.claim("$" + stemOfCodec(each)));
    }
  }

  String typeOf(Declaration owner, Member member) {
    return orNull(member.requireType(), spell(owner, member));
  }

  String codecOf(Declaration owner, Member member) {
    return spell(owner, member).codec;
  }

  /** The constant that holds a value type's codec. */
  String codecOf(Declaration valueType) {
    return Objects.requireNonNull(codecNames.get(valueType.name()));
  }

  static String zeroOf(WireType type) {
    return switch (type.boxed() ? WireType.Kind.STRING : type.kind()) {
      case BOOL -> "false";
      case CHAR -> "\"\\0\"";
      case LONG -> "0n";
      case BYTE, SHORT, INT, FLOAT, DOUBLE -> "0";
      default -> "null";
    };
  }

  /** The classes that a {@code Class} type may hold. */
  List<Declaration> classesWithin(Declaration classType) {
    return Objects.requireNonNull(choices.get(classType.name()));
  }

  private String stemOfCodec(Declaration each) {
    String bound = each.classBound();
    if (bound != null) {
      return Words.capitalize(bound.substring(bound.lastIndexOf('.') + 1)) + "_class";
    }
    boolean isPart = each.name().contains("+") && each.kind() != Declaration.Kind.ENUM;
    String suffix = ClientModel.isSubclasses(each) ? "_subclasses" : isPart ? "_fields" : "";
    return model.nameOf(each.name()) + suffix;
  }

  private Spelling spell(Declaration owner, Member member) {
    String key = JavaFacts.key(owner, member);
    return spell(
        member.requireType(), model.facts.targets().getOrDefault(key, List.of()).iterator());
  }

  private Spelling spell(WireType wire, Iterator<List<Integer>> targets) {
    String word = "$." + wire.kind().name().toLowerCase(Locale.ROOT);
    String scalar = wire.boxed() ? "$.boxed(" + word + ")" : word;
    return switch (wire.kind()) {
      case BOOL -> new Spelling("boolean", scalar);
      case BYTE, SHORT, INT, FLOAT, DOUBLE -> new Spelling("number", scalar);
      case LONG -> new Spelling("bigint", scalar);
      case CHAR, STRING -> new Spelling("string", scalar);
      case BYTES -> new Spelling("Uint8Array", scalar);
      case ACTOR -> reference(targets.hasNext() ? targets.next() : List.of());
      case ENUM, STRUCT, UNION -> named(description.require(wire));
      case LIST, SET, OPTIONAL, MAP -> container(wire, word, targets);
    };
  }

  private Spelling container(WireType wire, String factory, Iterator<List<Integer>> targets) {
    Spelling first = spell(wire.arguments().get(0), targets);
    String element = orNull(wire.arguments().get(0), first);
    if (wire.kind() == WireType.Kind.MAP) {
      Spelling value = spell(wire.arguments().get(1), targets);
      return new Spelling(
          "ReadonlyMap<" + element + ", " + orNull(wire.arguments().get(1), value) + ">",
          factory + "(" + first.codec + ", " + value.codec + ")");
    }
    String type =
        switch (wire.kind()) {
          case SET -> "ReadonlySet<" + element + ">";
          case OPTIONAL -> "$.Optional<" + first.type + ">";
          default -> "readonly " + (element.contains("|") ? "(" + element + ")" : element) + "[]";
        };
    return new Spelling(type, factory + "(" + first.codec + ")");
  }

  private Spelling reference(List<Integer> numbers) {
    List<String> classes =
        numbers.stream()
            .map(number -> Objects.requireNonNull(description.find(Declaration.Kind.CLASS, number)))
            .map(each -> model.nameOf(each.name()))
            .toList();
    return classes.isEmpty()
        ? new Spelling("object", "$.reference(Object)")
        : new Spelling(
            String.join(" | ", classes), "$.reference(" + String.join(", ", classes) + ")");
  }

  private Spelling named(Declaration named) {
    if (named.name().equals(ClientModel.UUID)) {
      return new Spelling("string", "$.uuid");
    } else if (named.classBound() == null) {
      return new Spelling(model.nameOf(named.name()), codecOf(named));
    }
    List<Declaration> within = classesWithin(named);
    var names = within.stream().map(Declaration::name).collect(Collectors.toSet());
    String tops =
        within.stream()
            .filter(each -> !names.contains(each.superclass()))
            .map(each -> model.nameOf(each.name()))
            .collect(Collectors.joining(" | "));
    return new Spelling("$.Class<" + (tops.isEmpty() ? "never" : tops) + ">", codecOf(named));
  }

  private static String orNull(WireType wire, Spelling spelling) {
    return wire.kind().isPrimitive() && !wire.boxed() ? spelling.type : spelling.type + " | null";
  }
}
