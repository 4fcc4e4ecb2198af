package dev.statecast.processor.write;

import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes {@code GameNetIds}. */
final class NetIdsWriter {
  private NetIdsWriter() {}

  static TypeSpec write(SchemaModel schema, List<String> warnings) {
    TypeSpec.Builder type =
        Code.publicClass(schema.name().netIds(), warnings)
            .addJavadoc("The fixed NetIds, and the source of all others.\n");
    Names names = new Names();
    for (Summary layer : schema.classes().values()) {
      Declaration declaration = layer.declaration();
      if (declaration.netId() != 0) {
        type.addField(
            FieldSpec.builder(
                    int.class,
                    names.claim(Words.constant(declaration.name())),
                    Modifier.PUBLIC,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .addJavadoc("The NetId of the one {@code $L}.\n", declaration.name())
                .initializer("$L", declaration.netId())
                .build());
      }
    }
    return type.addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
        .addMethod(
            Code.publicMethod("allocator")
                .addJavadoc("A new source of the NetIds of one connection.\n")
                .addModifiers(Modifier.STATIC)
                .returns(Api.NET_ID_ALLOCATOR)
                .addParameter(int.class, "connectionId")
                .addStatement("return new $T(connectionId)", Api.NET_ID_ALLOCATOR)
                .build())
        .build();
  }
}
