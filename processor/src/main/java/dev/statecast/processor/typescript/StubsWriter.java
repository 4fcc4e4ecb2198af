package dev.statecast.processor.typescript;

import static dev.statecast.processor.typescript.Text.enclose;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.model.JavaFacts;
import dev.statecast.processor.model.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes for each class the stubs that call its RPCs on the server, and that handle the others. */
record StubsWriter(ClientModel model, Types types) {

  List<String> write() {
    Map<String, List<Declaration>> byClass = new TreeMap<>();
    model.rpcs.forEach(
        rpc -> byClass.computeIfAbsent(classOf(rpc), it -> new ArrayList<>()).add(rpc));
    List<String> blocks = new ArrayList<>();
    byClass.forEach(
        (owner, rpcs) -> {
          String type = model.nameOf(owner);
          Scope methods = Scope.ofProperties();
          List<String> stubs = new ArrayList<>();
          // The calls choose their names first, since a handler's is only derived.
          rpcs.sort(
              Comparator.comparing((Declaration rpc) -> !isCall(rpc))
                  .thenComparing(Declaration::name));
          rpcs.forEach(rpc -> stubs.add((stubs.isEmpty() ? "" : "\n") + ofRpc(rpc, type, methods)));
          blocks.add(
              enclose("export const " + model.scope.claim(type + "Rpc") + " = {", stubs, "};"));
        });
    return blocks;
  }

  static String classOf(Declaration rpc) {
    return Objects.requireNonNull(rpc.attributes().get(Attributes.CLASS));
  }

  static String methodOf(Declaration rpc) {
    return rpc.name().substring(classOf(rpc).length() + 1);
  }

  /** In the order of the parameters, which that of their numbers need not be. */
  static List<Member> argumentsOf(Declaration rpc) {
    return rpc.members().stream()
        .filter(member -> !member.name().equals(Member.RESULT))
        .sorted(
            Comparator.comparing((Member each) -> each.name().length()).thenComparing(Member::name))
        .toList();
  }

  static @Nullable Member resultOf(Declaration rpc) {
    return rpc.members().stream()
        .filter(each -> each.name().equals(Member.RESULT))
        .findAny()
        .orElse(null);
  }

  static String parameterOf(JavaFacts facts, Declaration rpc, Member argument) {
    return facts.parameters().getOrDefault(JavaFacts.key(rpc, argument), argument.name());
  }

  private static boolean isCall(Declaration rpc) {
    return "AUTHORITY".equals(rpc.attributes().get(Attributes.TO));
  }

  private String ofRpc(Declaration rpc, String type, Scope methods) {
    Scope scope = Scope.ofParameters();
    List<String> names = new ArrayList<>();
    StringBuilder parameters = new StringBuilder("actor: " + type);
    for (Member argument : argumentsOf(rpc)) {
      String name = scope.claim(parameterOf(model.facts, rpc, argument));
      names.add(name);
      parameters.append(", ").append(name).append(": ").append(types.typeOf(rpc, argument));
    }
    Member result = resultOf(rpc);
    String returned = result == null ? "void" : types.typeOf(rpc, result);
    String source = "`" + type + "." + methodOf(rpc) + "`";
    if (!isCall(rpc)) {
      String whom =
          "OWNER".equals(rpc.attributes().get(Attributes.TO)) ? "the owner" : "every replica";
      String name = methods.claim("on" + Words.capitalize(methodOf(rpc)));
      return String.format("/** Handles %s, which the server runs on %s. */\n", source, whom)
          + enclose(
              String.format(
                  "%s(world: $.World, handler: (%s) => %s): void {",
                  name,
                  parameters,
                  result == null ? "unknown" : returned + " | Promise<" + returned + ">"),
              List.of("$.handle(world, " + rpc.number() + ", handler);\n"),
              "},");
    }
    String whom = rpc.attributes().get(Attributes.ANYONE) == null ? "the owner" : "any peer";
    String loss = rpc.attributes().get(Attributes.RELIABLE) == null ? "" : " It may be dropped.";
    String call = "(world, " + rpc.number() + ", actor, [" + String.join(", ", names) + "]);\n";
    return String.format("/** Runs %s on the server, for %s.%s */\n", source, whom, loss)
        + enclose(
            String.format(
                "%s(world: $.World, %s): %s {",
                methods.claim(methodOf(rpc)),
                parameters,
                result == null ? "void" : "Promise<" + returned + ">"),
            List.of((result == null ? "$.tell" : "return $.ask") + call),
            "},");
  }
}
