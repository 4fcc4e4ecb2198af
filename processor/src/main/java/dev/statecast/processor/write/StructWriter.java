package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.shape.Api;
import javax.lang.model.element.Modifier;

/** Writes a struct class's {@code XStruct}. */
final class StructWriter {
  private final MarkedClass struct;
  private final ClassName name;
  private final ClassName partsName;
  private final TextConstant description;
  private final Indexes indexes;
  private final ShapeConstants shapes;
  private final Members members;

  StructWriter(MarkedClass struct, PrivateAccess privateAccess) {
    this.struct = struct;
    this.name = struct.summary().generated();
    this.partsName = name.nestedClass(Names.ofNestedClasses(struct).claim("Parts"));
    this.description = TextConstant.description(struct.summary());
    this.indexes = Indexes.of(struct);
    this.shapes = new ShapeConstants(struct, partsName, description);
    this.members = new Members(struct, privateAccess, "value");
  }

  TypeSpec write() {
    TypeSpec.Builder type =
        Code.versionedClass(name, struct.warnings())
            .addJavadoc("Copies the fields of {@link $T}.\n", struct.type())
            .addSuperinterface(ParameterizedTypeName.get(Api.STRUCT, struct.type()))
            .addFields(description.fields())
            .addFields(TextConstant.uses(struct.summary().uses()).fields())
            .addField(
                FieldSpec.builder(
                        ParameterizedTypeName.get(Api.SHAPE, struct.type()),
                        "SHAPE",
                        Modifier.PUBLIC,
                        Modifier.STATIC,
                        Modifier.FINAL)
                    .addJavadoc("The shape, for the generated classes that hold this struct.\n")
                    .initializer("$T.struct($T.class, new $T())", Api.SHAPES, struct.type(), name)
                    .build())
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
            .addMethod(
                Code.publicMethod("description")
                    .addJavadoc(
                        "The whole description. Unlike a constant, it is not copied into the caller's class file.\n")
                    .addModifiers(Modifier.STATIC)
                    .returns(String.class)
                    .addStatement(
                        description.fields().size() == 1
                            ? CodeBlock.of("return DESCRIPTION")
                            : CodeBlock.of(
                                "return $T.join(\"\", $L)",
                                String.class,
                                description.joinedBy(", ")))
                    .build())
            .addMethod(readMethod())
            .addMethod(writeMethod());
    members.declareConstruction(type, field -> indexes.of(field.name()), shapes.fromOutside());
    indexes.declareIn(type, Modifier.PRIVATE);
    members.declareIn(type);
    if (!shapes.isEmpty()) {
      TypeSpec.Builder parts =
          TypeSpec.classBuilder(partsName)
              .addJavadoc(
                  "Loaded on first use, so that structs which contain each other can be initialized.\n")
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
      shapes.declareIn(parts);
      type.addType(parts.build());
    }
    return type.build();
  }

  private MethodSpec readMethod() {
    MethodSpec.Builder read =
        Code.override("read").addParameter(struct.type(), "value").addParameter(Api.FIELDS, "to");
    for (Property field : struct.properties()) {
      read.addStatement(
          field
              .shape()
              .store("to", indexes.of(field.name()), members.get(field), shapes.fromOutside()));
    }
    return read.build();
  }

  private MethodSpec writeMethod() {
    MethodSpec.Builder write =
        Code.override("write")
            .returns(struct.type())
            .addParameter(Api.FIELDS, "from")
            .addParameter(struct.type(), "value");
    for (Property field : struct.properties()) {
      CodeBlock index = indexes.of(field.name());
      write
          .beginControlFlow("if (from.has($L))", index)
          .addStatement(members.write(field, index, shapes.fromOutside()))
          .endControlFlow();
    }
    return write.addStatement("return value").build();
  }
}
