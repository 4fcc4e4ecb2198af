package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Holders;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ReferenceValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a layer's {@code XState}: its message, and the constants that its replicator shares. */
final class StateWriter {
  private final MarkedClass layer;
  private final List<Summary> structs;
  private final ClassName name;
  private final TextConstant description;
  private final Indexes indexes;
  private final ShapeConstants shapes;

  /** {@code structs} are all the struct classes that the layer reaches. */
  StateWriter(MarkedClass layer, List<Summary> structs) {
    this.layer = layer;
    this.structs = structs;
    this.name = layer.summary().generated();
    this.description = TextConstant.description(layer.summary());
    this.indexes = Indexes.of(layer);
    this.shapes = new ShapeConstants(layer, name, description);
  }

  ShapeConstants shapes() {
    return shapes;
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        Code.versionedClass(name, layer.warnings())
            .addJavadoc(
                "The properties that {@link $T} declares, each present or absent.\n",
                layer.summary().source())
            .superclass(Api.STATE)
            .addFields(description.fields())
            .addFields(TextConstant.uses(layer.summary().uses()).fields())
            .addFields(TextConstant.rpcs(layer.summary()).fields())
            .addField(stateType());
    indexes.declareIn(type);
    shapes.declareIn(type);
    type.addMethod(
        MethodSpec.constructorBuilder()
            .addJavadoc("A state with no property present.\n")
            .addModifiers(Modifier.PUBLIC)
            .addStatement("super(TYPE)")
            .build());
    List<Summary> reached = new ArrayList<>(structs);
    reached.add(layer.summary());
    Holders holders = Holders.ofActors(reached);
    Names stems = new Names("Class", "Field");
    for (Property property : layer.properties()) {
      addAccessors(
          type,
          property,
          stems.claim(Words.capitalize(property.name())),
          holders.mayHold(property.shape().wire()));
    }
    return type.build();
  }

  private FieldSpec stateType() {
    return FieldSpec.builder(Api.STATE_TYPE, "TYPE", Modifier.STATIC, Modifier.FINAL)
        .initializer(
            "$T.of($S, $L)",
            Api.STATE_TYPE,
            layer.summary().declaration().name(),
            description.with(structs))
        .build();
  }

  private void addAccessors(
      TypeSpec.Builder type, Property property, String stem, boolean holdsActor) {
    ValueShape shape = property.shape();
    CodeBlock index = indexes.of(property.name());
    String member =
        property.access() instanceof Access.ByMethods methods
            ? methods.getter().name() + "()"
            : property.name();
    CodeBlock link = CodeBlock.of("{@link $T#$L}", layer.summary().source(), member);
    MethodSpec.Builder get = Code.publicMethod("get" + stem);
    MethodSpec.Builder set = Code.publicMethod("set" + stem).returns(name);
    if (shape instanceof ReferenceValue) {
      get.addJavadoc("The NetId in $L, or 0.\n", link)
          .returns(int.class)
          .addStatement("return fields().getNetId($L)", index);
      set.addJavadoc("Sets the NetId in $L.\n", link)
          .addParameter(int.class, "netId")
          .addStatement("fields().setNetId($L, netId)", index);
    } else {
      String fields = holdsActor ? "fields(references)" : "fields()";
      get.addJavadoc("The value of $L.\n", link)
          .returns(shape.type())
          .addStatement("return $L", shape.load(fields, index, shapes));
      set.addJavadoc("Sets $L.\n", link)
          .addParameter(shape.type(), "value")
          .addStatement(shape.store(fields, index, CodeBlock.of("value"), shapes));
      if (holdsActor) {
        get.addParameter(Api.REFERENCES, "references");
        set.addParameter(Api.REFERENCES, "references");
      }
    }
    type.addMethod(
        Code.publicMethod("has" + stem)
            .addJavadoc("Whether $L is present.\n", link)
            .returns(boolean.class)
            .addStatement("return fields().has($L)", index)
            .build());
    type.addMethod(get.build());
    type.addMethod(set.addStatement("return this").build());
  }
}
