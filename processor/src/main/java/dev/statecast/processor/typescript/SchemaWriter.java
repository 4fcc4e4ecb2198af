package dev.statecast.processor.typescript;

import static dev.statecast.processor.typescript.Text.enclose;
import static dev.statecast.processor.typescript.Text.quote;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Fingerprint;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;

/** Writes how each type travels: the codecs of the value types, and the schema for a world. */
record SchemaWriter(ClientModel model, Types types, Description description) {
  List<String> write() {
    List<String> blocks = new ArrayList<>();
    model.valueTypes().forEach(each -> blocks.add(codecOf(each)));
    byte[] fingerprint = Fingerprint.of(description, types::classesWithin);
    List<String> parts =
        List.of(
            "fingerprint: " + quote(Base64.getEncoder().encodeToString(fingerprint)) + ",\n",
            "isLocked: " + (model.schema.lock() != null) + ",\n",
            listOf("classes", description.numbered(Declaration.Kind.CLASS), this::ofClass),
            listOf("events", description.numbered(Declaration.Kind.EVENT), this::ofEvent),
            listOf("rpcs", model.rpcs, this::ofRpc),
            "description: $description,\n");
    blocks.add("const $description = `\\\n" + description + "`;\n");
    blocks.add(
        "/** Every replicated class of the game. Give it to a world. */\n"
            + enclose("export const " + model.schemaName + " = new $.WorldSchema({", parts, "});"));
    return blocks;
  }

  private String codecOf(Declaration type) {
    String constant = "const " + types.codecOf(type);
    if (type.classBound() != null) {
      List<String> classes = new ArrayList<>();
      types
          .classesWithin(type)
          .forEach(it -> classes.add(it.number() + ": " + model.nameOf(it.name()) + ",\n"));
      return enclose(constant + " = $.enumeration(" + quote(type.name()) + ", {", classes, "});");
    }
    String name = model.nameOf(type.name());
    List<String> lines = new ArrayList<>();
    switch (type.kind()) {
      case ENUM -> {
        type.members().forEach(it -> lines.add(it.number() + ": " + quote(it.name()) + ",\n"));
        return enclose(constant + " = $.enumeration(" + quote(name) + ", {", lines, "});");
      }
      case UNION -> {
        type.members()
            .forEach(it -> lines.add("[" + it.number() + ", " + types.codecOf(type, it) + "],\n"));
        return enclose(constant + ": $.Codec = $.union(" + quote(name) + ", () => [", lines, "]);");
      }
      default -> {
        String factory = model.classOf(type).isAbstract ? "abstractStruct" : "struct";
        return enclose(
            String.format(
                "%s: $.StructCodec = $.%s(%s, %s, () => [", constant, factory, quote(name), name),
            fieldsOf(type),
            "]);");
      }
    }
  }

  private List<String> ofClass(Declaration type) {
    List<String> lines = new ArrayList<>(identityOf(type));
    if (model.classOf(type).isAbstract) {
      lines.add("isAbstract: true,\n");
    }
    lines.add(enclose("properties: [", fieldsOf(type), "],"));
    return lines;
  }

  private List<String> ofEvent(Declaration event) {
    List<String> lines = new ArrayList<>(identityOf(event));
    lines.add(reliabilityOf(event));
    lines.add(enclose("values: [", fieldsOf(event), "],"));
    return lines;
  }

  private List<String> ofRpc(Declaration rpc) {
    String owner = model.nameOf(StubsWriter.classOf(rpc));
    Scope scope = Scope.ofProperties();
    List<String> parameters = new ArrayList<>();
    for (Member each : StubsWriter.argumentsOf(rpc)) {
      String name = scope.claim(StubsWriter.parameterOf(model.facts, rpc, each));
      parameters.add(memberOf(rpc, each, name));
    }
    List<String> lines = new ArrayList<>();
    lines.add("name: " + quote(owner + "." + StubsWriter.methodOf(rpc)) + ",\n");
    lines.add("type: " + owner + ",\n");
    lines.add("to: " + quote(String.valueOf(rpc.attributes().get(Attributes.TO))) + ",\n");
    lines.add(reliabilityOf(rpc));
    lines.add(enclose("parameters: [", parameters, "],"));
    Member result = StubsWriter.resultOf(rpc);
    if (result != null) {
      lines.add("result: " + memberOf(rpc, result, result.name()));
    }
    return lines;
  }

  private List<String> identityOf(Declaration type) {
    return List.of(
        "source: " + quote(model.sourceOf(type)) + ",\n",
        "type: " + model.nameOf(type.name()) + ",\n");
  }

  private static String reliabilityOf(Declaration call) {
    return "isReliable: " + (call.attributes().get(Attributes.RELIABLE) == null) + ",\n";
  }

  private List<String> fieldsOf(Declaration type) {
    List<String> lines = new ArrayList<>();
    for (Member member : ClientModel.sent(type)) {
      ClientClass.Field field = model.classOf(type).find(member.name());
      lines.add(memberOf(type, member, field == null ? member.name() : field.name()));
    }
    return lines;
  }

  private String memberOf(Declaration owner, Member member, String name) {
    return "["
        + member.number()
        + ", "
        + quote(name)
        + ", "
        + types.codecOf(owner, member)
        + "],\n";
  }

  private static String listOf(
      String name, List<Declaration> all, Function<Declaration, List<String>> linesOf) {
    List<String> objects = new ArrayList<>();
    for (Declaration each : all) {
      List<String> lines = new ArrayList<>(List.of("number: " + each.number() + ",\n"));
      lines.addAll(linesOf.apply(each));
      objects.add(enclose("{", lines, "},"));
    }
    return enclose(name + ": [", objects, "],");
  }
}
