package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;

/** Writes a generic struct's {@code XStruct}. Each use has its own fields, so it names none. */
final class GenericStructWriter {
  private GenericStructWriter() {}

  static SourceClass write(MarkedClass struct) {
    Summary summary = struct.summary();
    ClassName name = summary.generated();
    SourceClass source =
        new SourceClass(
            name,
            struct.warnings(),
            Code.of("Starts the description of each use of {@link $T}.", summary.source()));
    source.suppress("rawtypes");
    source
        .body()
        .add(Snippets.preamble(struct, name))
        .line(
            "static final $T<$T> TYPE = $T.class;", Class.class, summary.source(), summary.source())
        .gap()
        .add(Snippets.privateConstructor(name))
        .shortMethod(
            Code.of("public static $T describe()", Api.STRUCT_CLASS),
            Code.of("return $T.of(TYPE)", Api.STRUCT_CLASS))
        .gap()
        .add(TextConstant.summary(summary, TextConstant.description(summary)))
        .add(TextConstant.subclasses(struct.family().descendants()).fields());
    return source;
  }
}
