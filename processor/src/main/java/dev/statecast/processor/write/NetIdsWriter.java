package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import java.util.List;

/** Writes {@code GameNetIds}. */
final class NetIdsWriter {
  private NetIdsWriter() {}

  static SourceClass write(SchemaModel schema, List<String> warnings) {
    ClassName name = schema.name().netIds();
    SourceClass source =
        new SourceClass(name, warnings, Code.of("The fixed NetIds, and the source of all others."));
    Block body = source.body();
    Names names = new Names();
    for (Summary layer : schema.classes().values()) {
      Declaration declaration = layer.declaration();
      if (declaration.netId() != 0) {
        body.line(
            "public static final int $L = $L;",
            names.claim(Words.constant(declaration.name())),
            declaration.netId());
      }
    }
    body.gap()
        .add(Snippets.privateConstructor(name))
        .gap()
        .shortMethod(
            Code.of("public static $T allocator(int connectionId)", Api.NET_ID_ALLOCATOR),
            Code.of("return new $T(connectionId)", Api.NET_ID_ALLOCATOR));
    return source;
  }
}
