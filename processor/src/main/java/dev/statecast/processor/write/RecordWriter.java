package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes the nested class that takes a record apart and puts it together. */
final class RecordWriter {
  private RecordWriter() {}

  static TypeSpec write(ClassName name, RecordType record, ShapeScope scope) {
    TypeName type = record.type();
    Indexes indexes =
        new Indexes(record.components().stream().map(RecordType.Component::name).toList());
    MethodSpec.Builder read =
        Code.override("read").addParameter(type, "value").addParameter(Api.FIELDS, "to");
    Map<String, CodeBlock> loads = new HashMap<>();
    for (RecordType.Component component : record.components()) {
      CodeBlock index = indexes.of(component.name());
      read.addStatement(
          component
              .shape()
              .store("to", index, CodeBlock.of("value.$L()", component.name()), scope));
      loads.put(component.name(), component.shape().load("from", index, scope));
    }
    CodeBlock arguments =
        record.constructorOrder().stream().map(loads::get).collect(CodeBlock.joining(",$W"));
    MethodSpec write =
        Code.override("write")
            .returns(type)
            .addParameter(Api.FIELDS, "from")
            .addParameter(type, "reuse")
            .addStatement("return new $T($L)", type, arguments)
            .build();
    TypeSpec.Builder struct =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addSuperinterface(ParameterizedTypeName.get(Api.STRUCT, type));
    indexes.declareIn(struct, Modifier.PRIVATE);
    return struct.addMethod(read.build()).addMethod(write).build();
  }
}
