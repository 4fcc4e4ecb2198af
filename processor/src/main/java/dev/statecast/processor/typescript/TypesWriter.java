package dev.statecast.processor.typescript;

import static dev.statecast.processor.typescript.Text.enclose;
import static dev.statecast.processor.typescript.Text.quote;

import dev.statecast.internal.schema.Audience;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.model.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Writes the types that a game names: classes, enums and unions, and the fixed NetIds. */
record TypesWriter(ClientModel model, Types types) {
  List<String> write() {
    List<String> blocks = new ArrayList<>();
    model.classes().forEach(each -> blocks.add(ofClass(each)));
    for (Declaration each : model.valueTypes()) {
      if (each.kind() == Declaration.Kind.ENUM && each.classBound() == null) {
        blocks.add(ofEnum(each));
      } else if (each.kind() == Declaration.Kind.UNION && !ClientModel.isSubclasses(each)) {
        blocks.add(ofUnion(each));
      }
    }
    Scope constants = Scope.ofProperties();
    List<String> fixed = new ArrayList<>();
    for (Declaration each : model.schema.description().numbered(Declaration.Kind.CLASS)) {
      if (each.netId() != 0) {
        String name = constants.claim(Words.constant(model.nameOf(each.name())));
        fixed.add(name + ": " + each.netId() + ",\n");
      }
    }
    if (!fixed.isEmpty()) {
      blocks.add(enclose("export const " + model.netIdsName + " = {", fixed, "} as const;"));
    }
    return blocks;
  }

  private String ofClass(ClientClass type) {
    List<String> members = new ArrayList<>();
    type.fields.values().forEach(field -> members.add(ofField(field)));
    if (!type.isActor && !type.isAbstract) {
      List<String> body = new ArrayList<>(List.of("Object.assign(this, values);\n"));
      if (type.parent != null) {
        body.add(0, "super();\n");
      }
      members.add(
          (members.isEmpty() ? "" : "\n")
              + enclose("constructor(values?: Partial<" + type.name + ">) {", body, "}"));
    }
    String kind = type.isAbstract ? "export abstract class " : "export class ";
    String parent = type.parent == null ? "" : " extends " + type.parent.name;
    return enclose(kind + type.name + parent + " {", members, "}");
  }

  private String ofField(ClientClass.Field field) {
    Member member = field.member();
    Audience audience = Audience.of(member);
    String note =
        switch (audience) {
          case OWNER_ONLY -> "/** Zero or null unless this client owns the actor. */\n";
          case SKIP_OWNER -> "/** The game's to write while this client owns the actor. */\n";
          case INITIAL_ONLY -> "/** Its first value. */\n";
          case INITIAL_OR_OWNER -> "/** Its first value unless this client owns the actor. */\n";
          default -> "";
        };
    return String.format(
        "%s%s%s: %s = %s;\n",
        note,
        audience == Audience.SKIP_OWNER ? "" : "readonly ",
        field.name(),
        types.typeOf(field.owner(), member),
        Types.zeroOf(member.requireType()));
  }

  private String ofEnum(Declaration type) {
    String name = model.nameOf(type.name());
    Scope scope = Scope.ofProperties();
    List<String> constants = new ArrayList<>();
    type.members()
        .forEach(it -> constants.add(scope.claim(it.name()) + ": " + quote(it.name()) + ",\n"));
    return enclose("export const " + name + " = {", constants, "} as const;")
        + String.format("export type %1$s = (typeof %1$s)[keyof typeof %1$s];\n", name);
  }

  private String ofUnion(Declaration union) {
    String cases =
        union.members().stream()
            .map(each -> model.nameOf(each.requireType().name()))
            .collect(Collectors.joining(" | "));
    return "export type "
        + model.nameOf(union.name())
        + " = "
        + (cases.isEmpty() ? "never" : cases)
        + ";\n";
  }
}
