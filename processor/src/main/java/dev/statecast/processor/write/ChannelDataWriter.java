package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;

/** Writes {@code GameChannelData}. */
final class ChannelDataWriter {
  private ChannelDataWriter() {}

  static TypeSpec write(SchemaModel schema, List<String> warnings) {
    ClassName name = schema.name().channelData();
    TypeSpec.Builder type =
        Code.publicClass(name, warnings)
            .addJavadoc("The message of a channel: the states of its actors, layer by layer.\n")
            .superclass(Api.CHANNEL_DATA)
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addJavadoc("A message with no states.\n")
                    .addModifiers(Modifier.PUBLIC)
                    .addStatement("super($T.get())", schema.name().schema())
                    .build());
    Names stems = new Names();
    for (Summary layer : schema.classes().values()) {
      String className = layer.declaration().name();
      String stem = stems.claim(Words.capitalize(className), "State");
      if (schema.isFixed(layer.declaration())) {
        type.addMethod(
            Code.publicMethod("get" + stem)
                .addJavadoc("The state of the one {@code $L}, or null.\n", className)
                .returns(layer.generated())
                .addStatement("return fixedState($T.get())", layer.replicator())
                .build());
        type.addMethod(
            Code.publicMethod("set" + stem)
                .addJavadoc("Sets the state of the one {@code $L}; null removes it.\n", className)
                .returns(name)
                .addParameter(layer.generated(), "newState")
                .addStatement("setFixedState($T.get(), newState)", layer.replicator())
                .addStatement("return this")
                .build());
      } else {
        TypeName states =
            ParameterizedTypeName.get(
                ClassName.get(Map.class), ClassName.get(Integer.class), layer.generated());
        type.addMethod(
            Code.publicMethod("get" + stem + "s")
                .addJavadoc("The {@code $L} layers by NetId, as a live map.\n", className)
                .returns(states)
                .addStatement("return states($T.get())", layer.replicator())
                .build());
      }
    }
    return type.build();
  }
}
