package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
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
import javax.lang.model.element.Modifier;

/** Writes a layer's {@code XRpc}: for each RPC a stub, and the code that runs the method. */
final class StubsWriter {
  private final MarkedClass layer;
  private final List<Summary> structs;
  private final TextConstant description;
  private final ShapeConstants shapes;
  private final Members members;

  /** {@code structs} are all the struct classes that the layer reaches. */
  StubsWriter(MarkedClass layer, List<Summary> structs, PrivateAccess privateAccess) {
    Summary summary = layer.summary();
    this.layer = layer;
    this.structs = structs;
    this.description = TextConstant.description(summary.partFor(summary.rpcs()));
    this.shapes = new ShapeConstants(layer, shapesOf(layer), summary.stubs(), description);
    this.members = new Members(layer, privateAccess, "actor");
  }

  /** For the name of each of a layer's RPCs, the constant that a schema lists. */
  static Map<String, String> constantsOf(Summary layer) {
    Names names = new Names();
    Map<String, String> constants = new HashMap<>();
    for (Declaration rpc : layer.rpcs()) {
      constants.put(rpc.name(), names.claim(Words.constant(layer.methodOf(rpc)), "_RPC"));
    }
    return constants;
  }

  TypeSpec write() {
    Summary summary = layer.summary();
    TypeSpec.Builder type =
        Code.publicClass(summary.stubs(), layer.warnings())
            .addJavadoc("Calls the RPCs that {@link $T} declares.\n", summary.source())
            .addFields(description.fields())
            .addField(
                FieldSpec.builder(
                        String[].class, "TEXTS", Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
                    .initializer("{$L}", description.with(structs))
                    .build())
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    shapes.declareIn(type);
    Map<String, String> constants = constantsOf(summary);
    for (Rpc rpc : layer.rpcs()) {
      FieldSpec procedure =
          procedure(rpc, Objects.requireNonNull(constants.get(rpc.declaration().name())));
      type.addField(procedure).addMethod(stub(rpc, procedure));
    }
    members.declareIn(type);
    return type.build();
  }

  private static List<ValueShape> shapesOf(MarkedClass layer) {
    List<ValueShape> all = new ArrayList<>();
    for (Rpc rpc : layer.rpcs()) {
      rpc.arguments().forEach(argument -> all.add(argument.shape()));
      if (rpc.result() != null) {
        all.add(rpc.result().shape());
      }
    }
    return all;
  }

  private FieldSpec procedure(Rpc rpc, String constant) {
    List<TypeName> types = new ArrayList<>();
    List<CodeBlock> arguments = new ArrayList<>();
    if (rpc.takesCaller()) {
      types.add(Api.CONNECTION);
      arguments.add(CodeBlock.of("caller"));
    }
    for (Rpc.Value argument : rpc.arguments()) {
      types.add(argument.shape().type());
      arguments.add(load(argument));
    }
    Rpc.Value result = rpc.result();
    CodeBlock call =
        members.call(
            rpc.method(), result == null ? TypeName.VOID : result.shape().type(), types, arguments);
    return FieldSpec.builder(
            ParameterizedTypeName.get(Api.PROCEDURE, layer.type()),
            constant,
            Modifier.PUBLIC,
            Modifier.STATIC,
            Modifier.FINAL)
        .addJavadoc("For the generated schema.\n")
        .initializer(
            "$T.of($T.class, $S,\n$>$>(actor, caller, values) -> $L,\nTEXTS)$<$<",
            Api.PROCEDURE,
            layer.summary().source(),
            rpc.declaration().name(),
            result == null ? call : store(result, call))
        .build();
  }

  private MethodSpec stub(Rpc rpc, FieldSpec procedure) {
    Names locals = new Names(rpc.arguments().stream().map(Rpc.Value::name).toArray(String[]::new));
    String world = locals.claim("world");
    String actor = locals.claim("actor");
    String values = locals.claim("values");
    MethodSpec.Builder stub =
        Code.publicMethod(rpc.method().name())
            .addJavadoc(javadoc(rpc))
            .addModifiers(Modifier.STATIC)
            .addParameter(Api.WORLD, world)
            .addParameter(layer.type(), actor);
    CodeBlock.Builder stores = CodeBlock.builder();
    TypeName last = TypeName.VOID;
    for (Rpc.Value argument : rpc.arguments()) {
      last = argument.shape().type();
      stub.addParameter(last, argument.name());
      stores.addStatement(
          argument
              .shape()
              .store(
                  values,
                  CodeBlock.of("$L", argument.index()),
                  CodeBlock.of("$L", argument.name()),
                  shapes));
    }
    // Variable arguments of a generic type would be a warning.
    stub.varargs(rpc.isVarargs() && Api.erasure(last).equals(last));
    CodeBlock arguments =
        stores.isEmpty()
            ? CodeBlock.of("values -> {}")
            : CodeBlock.of("$L -> {\n$>$L$<}", values, stores.build());
    Rpc.Value result = rpc.result();
    if (result == null) {
      return stub.addCode("$N.call($L, $L, $L);\n", procedure, world, actor, arguments).build();
    }
    return stub.returns(
            ParameterizedTypeName.get(
                ClassName.get(CompletableFuture.class), result.shape().type().box()))
        .addCode(
            "return $N.ask($L, $L, $L, $L -> $L);\n",
            procedure,
            world,
            actor,
            arguments,
            values,
            result.shape().load(values, CodeBlock.of("$L", result.index()), shapes))
        .build();
  }

  private CodeBlock javadoc(Rpc rpc) {
    Attributes attributes = rpc.declaration().attributes();
    String route =
        switch (Objects.requireNonNull(attributes.get(Attributes.TO))) {
          case "OWNER" -> "the owner's replica.\nOnly the authority may call it.";
          case "OBSERVERS" -> "every replica.\nOnly the authority may call it.";
          default ->
              attributes.get(Attributes.ANYONE) == null
                  ? "the authority.\nOf its peers, only the owner may call it."
                  : "the authority.\nEvery peer that sees the actor may call it.";
        };
    CodeBlock parameters =
        rpc.method().parameters().stream()
            .map(type -> CodeBlock.of("$T", type))
            .collect(CodeBlock.joining(", "));
    CodeBlock.Builder text =
        CodeBlock.builder()
            .add(
                "Runs {@link $T#$L($L)} on $L\n",
                layer.summary().source(),
                rpc.method().name(),
                parameters,
                route);
    if (attributes.get(Attributes.RELIABLE) != null) {
      text.add("The call may be dropped.\n");
    }
    if (rpc.result() != null) {
      text.add(
          "The future fails if the call is refused, throws or times out, or if the connection closes.\n");
    }
    return text.build();
  }

  private CodeBlock load(Rpc.Value value) {
    return value.shape().load("values", CodeBlock.of("$L", value.index()), shapes);
  }

  private CodeBlock store(Rpc.Value value, CodeBlock expression) {
    return value.shape().store("values", CodeBlock.of("$L", value.index()), expression, shapes);
  }
}
