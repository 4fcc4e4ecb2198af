package dev.statecast.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Rpc;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/**
 * Writes a layer's {@code XRpc}: a stub for each RPC, and the code that runs each RPC and each
 * predicted method.
 */
final class StubsWriter {
  private final MarkedClass layer;
  private final ClassName name;
  private final List<Summary> structs;
  private final TextConstant description;
  private final Map<String, String> procedures;
  private final Names constants;
  private final SourceClass source;
  private final ShapeConstants shapes;
  private final Members members;

  /** {@code structs} are all the struct classes that the layer reaches. */
  StubsWriter(MarkedClass layer, List<Summary> structs, PrivateAccess privateAccess) {
    Summary summary = layer.summary();
    this.layer = layer;
    this.name = summary.stubs();
    this.structs = structs;
    this.description = TextConstant.description(summary.partFor(summary.rpcs()));
    this.procedures = constantsOf(summary);
    this.constants = Names.ofConstants();
    procedures.values().forEach(constants::claim);
    this.source = Snippets.classFor(layer, name, purpose(summary));
    this.shapes = new ShapeConstants(layer, name, description.in(name), constants);
    this.members = new Members(layer, source, privateAccess, "actor", constants);
  }

  /** For the name of each of a layer's RPCs, the constant that a schema lists. */
  static Map<String, String> constantsOf(Summary layer) {
    Names names = new Names();
    Map<String, String> constants = new HashMap<>();
    for (Declaration rpc : layer.rpcs()) {
      String suffix = rpc.runsInSteps() ? "_PREDICTED" : "_RPC";
      constants.put(rpc.name(), names.claim(Words.constant(layer.methodOf(rpc)), suffix));
    }
    return constants;
  }

  private static String purpose(Summary layer) {
    if (layer.rpcs().stream().allMatch(Declaration::runsInSteps)) {
      return "Lets a simulation run the predicted methods that $L declares.";
    }
    return layer.rpcs().stream().anyMatch(Declaration::runsInSteps)
        ? "Calls the RPCs that $L declares, and lets a simulation run its predicted methods."
        : "Calls the RPCs that $L declares.";
  }

  SourceClass write() {
    // The constants are named first, since no parameter of a stub may hide one.
    Block listed = new Block();
    for (Rpc rpc : layer.rpcs()) {
      listed.add(rpc.declaration().runsInSteps() ? predicted(rpc) : procedure(rpc));
    }
    Block shapeFields = shapes.fields();

    Block body = source.body();
    layer.rpcs().stream()
        .filter(rpc -> !rpc.declaration().runsInSteps())
        .forEach(rpc -> body.add(stub(rpc)).gap());
    body.add(Snippets.privateConstructor(name))
        .gap()
        .add(layer.warnings().contains("exports") ? Snippets.openModule() : new Block())
        .add(Snippets.owner(layer))
        .add(members.fields())
        .add(shapeFields)
        .line(
            "private static final $T[] TEXTS = {$L};",
            String.class,
            description.with(name, structs))
        .gap()
        .line("// For the generated schema.")
        .add(listed)
        .gap()
        .add(description.fields());
    return source;
  }

  private Block procedure(Rpc rpc) {
    List<TypeName> types = new ArrayList<>();
    List<Code> arguments = new ArrayList<>();
    if (rpc.takesCaller()) {
      types.add(Api.CONNECTION);
      arguments.add(Code.of("caller"));
    }
    for (Rpc.Value argument : rpc.arguments()) {
      types.add(argument.shape().type());
      arguments.add(argument.shape().load("values", argument.index(), shapes));
    }
    Rpc.Value result = rpc.result();
    Code call =
        members.call(
            rpc.method(), result == null ? TypeName.VOID : result.shape().type(), types, arguments);
    Code body =
        result == null ? call : result.shape().store("values", result.index(), call, shapes);
    return new Block()
        .line(
            "public static final $T<$T> $L = $T.of($T.class, $S,",
            Api.PROCEDURE,
            layer.type(),
            constantOf(rpc),
            Api.PROCEDURE,
            layer.summary().source(),
            rpc.declaration().name())
        .continueWith(new Block().line("(actor, caller, values) -> $L, TEXTS);", body));
  }

  private Block predicted(Rpc rpc) {
    Code typeArguments = Code.of("$T", layer.type());
    Code lambda = Code.of("(actor, step)");
    List<TypeName> types = List.of(Api.STEP);
    List<Code> arguments = List.of(Code.of("step"));
    if (!rpc.arguments().isEmpty()) {
      ValueShape input = rpc.arguments().get(0).shape();
      typeArguments = Code.of("$T, $T", layer.type(), input.type());
      lambda = Code.of("$T.class, $L, (actor, input, step)", input.type(), input.shape(shapes));
      types = List.of(input.type(), Api.STEP);
      arguments = List.of(Code.of("input"), Code.of("step"));
    }
    Code call = members.call(rpc.method(), TypeName.VOID, types, arguments);
    return new Block()
        .line(
            "public static final $T $L = $T.<$L>of($T.class, $S,",
            // So that another module's schema compiles without the prediction module.
            Api.NUMBERED_METHOD,
            constantOf(rpc),
            Api.PREDICTED_METHOD,
            typeArguments,
            layer.summary().source(),
            rpc.declaration().name())
        .continueWith(new Block().line("$L -> $L, TEXTS);", lambda, call));
  }

  private Block stub(Rpc rpc) {
    // The game's own names come first. "dev" may start the qualified name of Shapes.
    Names locals = constants.and(Api.SHAPES.simpleName(), "dev");
    List<String> names = rpc.arguments().stream().map(each -> locals.claim(each.name())).toList();
    String world = locals.claimAny("world", "callingWorld");
    String actor = locals.claimAny("actor", "calledActor");
    String values = locals.claimAny("values", "callValues");

    List<Code> parameters = new ArrayList<>();
    parameters.add(Code.of("$T $L, $T $L", Api.WORLD, world, layer.type(), actor));
    List<Code> stores = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      Rpc.Value argument = rpc.arguments().get(i);
      TypeName type = argument.shape().type();
      // Variable arguments of a generic type would be a warning.
      parameters.add(
          rpc.isVarargs()
                  && i == names.size() - 1
                  && Api.erasure(type).equals(type)
                  && !layer.privateClasses().areIn(type)
              ? Code.of("$T... $L", ((ArrayTypeName) type).componentType(), names.get(i))
              : Code.of("$T $L", type, names.get(i)));
      stores.add(
          argument.shape().store(values, argument.index(), Code.of("$L", names.get(i)), shapes));
    }

    Rpc.Value result = rpc.result();
    Code returns = Code.of("void");
    Code start = Code.of("$L.call($L, $L, $L", constantOf(rpc), world, actor, values);
    Code end = Code.of(");");
    if (result != null) {
      returns = Code.of("$T<$T>", CompletableFuture.class, result.shape().type().box());
      start = Code.of("return $L.ask($L, $L, $L", constantOf(rpc), world, actor, values);
      end = Code.of(", $L -> $L);", values, result.shape().load(values, result.index(), shapes));
    }
    Block stub = new Block().javadoc("$L", javadoc(rpc));
    stub.open("public static $L $L($L)", returns, rpc.method().name(), Code.join(parameters, ", "));
    return stub.lambda(start, stores, end).close();
  }

  private Code javadoc(Rpc rpc) {
    Attributes attributes = rpc.declaration().attributes();
    String route =
        switch (Objects.requireNonNull(attributes.get(Attributes.TO))) {
          case "OWNER" -> "the owner's replica, for the authority";
          case "OBSERVERS" -> "every replica, for the authority";
          default ->
              attributes.get(Attributes.ANYONE) == null
                  ? "the authority, for the owner"
                  : "the authority, for any peer";
        };
    return Code.of(
        "Runs $L on $L.$L",
        Snippets.link(layer, "#" + rpc.method().name()),
        route,
        attributes.get(Attributes.RELIABLE) == null ? "" : " It may be dropped.");
  }

  private String constantOf(Rpc rpc) {
    return Objects.requireNonNull(procedures.get(rpc.declaration().name()));
  }
}
