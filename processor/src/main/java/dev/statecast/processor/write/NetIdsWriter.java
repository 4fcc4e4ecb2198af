package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Namesakes;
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
    List<Declaration> fixed =
        schema.classes().values().stream()
            .map(Summary::declaration)
            .filter(each -> each.netId() != 0)
            .toList();
    Namesakes<Declaration> namesakes = new Namesakes<>(fixed);
    for (Declaration each : fixed) {
      body.line(
          "public static final int $L = $L;",
          names.claim(Words.constant(nameOf(each, namesakes))),
          each.netId());
    }
    body.gap()
        .add(Snippets.privateConstructor(name))
        .gap()
        .shortMethod(
            Code.of("public static $T allocator(int connectionId)", Api.NET_ID_ALLOCATOR),
            Code.of("return new $T(connectionId)", Api.NET_ID_ALLOCATOR));
    return source;
  }

  /** An int cannot tell the compiler whose it is, so no constant may pass to a namesake. */
  private static String nameOf(Declaration type, Namesakes<Declaration> fixed) {
    return fixed.of(type.name()).size() == 1
        ? Namesakes.simpleName(type.name())
        : type.name().replace('/', '_');
  }
}
