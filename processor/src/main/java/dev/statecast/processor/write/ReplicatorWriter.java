package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Call;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javax.lang.model.element.Modifier;

/** Writes a layer's {@code XReplicator}. */
final class ReplicatorWriter {
  /** Keeps a switch well below the size at which the JIT gives up on a method. */
  private static final int CASES_PER_METHOD = 64;

  private final MarkedClass layer;
  private final ClassName state;
  private final ShapeScope shapes;
  private final Indexes indexes;
  private final Members members;
  private final TypeSpec.Builder type;

  ReplicatorWriter(MarkedClass layer, ShapeScope shapes, PrivateAccess privateAccess) {
    this.layer = layer;
    this.state = layer.summary().generated();
    this.shapes = shapes;
    this.indexes = Indexes.of(layer);
    this.members = new Members(layer, privateAccess, "actor");
    this.type = Code.publicClass(layer.summary().replicator(), layer.warnings());
  }

  TypeSpec write() {
    ClassName source = layer.summary().source();
    type.addJavadoc("Compares and copies the properties that {@link $T} declares.\n", source)
        .superclass(ParameterizedTypeName.get(Api.REPLICATOR, layer.type(), state));
    type.addMethod(
        MethodSpec.constructorBuilder()
            .addModifiers(Modifier.PRIVATE)
            .addStatement("super($T.class, $T.TYPE)", source, state)
            .build());
    ClassName name = layer.summary().replicator();
    Code.addSingleton(type, name, CodeBlock.of("new $T()", name));
    type.addMethod(
        Code.override("newState").returns(state).addStatement("return new $T()", state).build());
    members.declareConstruction(type, this::index, shapes);
    type.addMethods(new DiffWriter(layer, shapes, members, this::index).write());
    if (layer.properties().stream().noneMatch(ReplicatorWriter::runsGameCode)) {
      type.addMethod(
          Code.override("runsGameCode")
              .returns(boolean.class)
              .addStatement("return false")
              .build());
    }
    addSwitch(
        Code.override("read")
            .addParameter(layer.type(), "actor")
            .addParameter(int.class, "property")
            .addParameter(Api.FIELDS, "to"),
        layer.properties(),
        property -> property.shape().store("to", index(property), members.get(property), shapes));
    addSwitch(
        Code.override("write")
            .addParameter(Api.FIELDS, "from")
            .addParameter(int.class, "property")
            .addParameter(layer.type(), "actor"),
        layer.properties(),
        property -> members.write(property, index(property), shapes));
    addOnChange();
    members.declareIn(type);
    return type.build();
  }

  private static boolean runsGameCode(Property property) {
    return property.access() instanceof Access.ByMethods || property.shape().runsGameCode();
  }

  private CodeBlock index(Property property) {
    return CodeBlock.of("$T.$L", state, indexes.of(property.name()));
  }

  private void addOnChange() {
    List<Property> watched =
        layer.properties().stream().filter(property -> property.onChange() != null).toList();
    if (watched.isEmpty()) {
      return;
    }
    CodeBlock test =
        watched.stream()
            .map(property -> CodeBlock.of("property == $L", index(property)))
            .collect(CodeBlock.joining("$W|| "));
    type.addMethod(
        Code.override("hasOnChange")
            .returns(boolean.class)
            .addParameter(int.class, "property")
            .addStatement("return $L", test)
            .build());
    addSwitch(
        Code.override("onChange")
            .addParameter(layer.type(), "actor")
            .addParameter(int.class, "property")
            .addParameter(Api.FIELDS, "previous"),
        watched,
        this::callOnChange);
  }

  private CodeBlock callOnChange(Property property) {
    Call method = Objects.requireNonNull(property.onChange());
    if (method.parameters().isEmpty()) {
      return members.call(method, TypeName.VOID, List.of(), List.of());
    }
    return members.call(
        method,
        TypeName.VOID,
        List.of(property.shape().type()),
        List.of(property.shape().load("previous", index(property), shapes)));
  }

  /** Adds a method that switches on {@code property}. A long one goes on in further methods. */
  private void addSwitch(
      MethodSpec.Builder first, List<Property> properties, Function<Property, CodeBlock> action) {
    MethodSpec signature = first.build();
    CodeBlock arguments =
        signature.parameters().stream()
            .map(parameter -> CodeBlock.of("$N", parameter))
            .collect(CodeBlock.joining(", "));
    List<List<Property>> parts = Code.parts(properties, CASES_PER_METHOD);
    MethodSpec.Builder method = first;
    for (int part = 0; part < parts.size(); part++) {
      method.beginControlFlow("switch (property)");
      for (Property property : parts.get(part)) {
        method.addStatement("case $L ->$W$L", index(property), action.apply(property));
      }
      if (part + 1 < parts.size()) {
        String next = signature.name() + (part + 2);
        type.addMethod(
            method.addStatement("default -> $L($L)", next, arguments).endControlFlow().build());
        method = Code.helper(next).addParameters(signature.parameters());
      } else {
        method.addCode("default -> {}\n").endControlFlow();
      }
    }
    type.addMethod(method.build());
  }
}
