package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import java.util.List;
import java.util.Objects;

/** Writes an event's {@code XEventType}. */
final class EventWriter {
  /** The constant that a schema lists. */
  static final String TYPE = "TYPE";

  private EventWriter() {}

  static SourceClass write(MarkedClass event, List<Summary> structs) {
    Summary summary = event.summary();
    ClassName name = summary.generated();
    RecordType record = Objects.requireNonNull(event.records().get(summary.declaration().name()));
    TextConstant description = TextConstant.description(summary);
    ShapeConstants shapes =
        new ShapeConstants(event, name, description.in(name), Names.ofConstants());
    Code start =
        Code.of(
            "public static final $T<$T> $L = $T.of($T.class, $S,",
            Api.EVENT_TYPE,
            summary.source(),
            TYPE,
            Api.EVENT_TYPE,
            summary.source(),
            summary.declaration().name());
    Block type =
        RecordWriter.lambdas(
            start, record, shapes, Code.of(", $L);", description.with(name, structs)));

    SourceClass source = Snippets.classFor(event, name, "Copies the components of the event $L.");
    source
        .body()
        .add(Snippets.preamble(event, name))
        .add(shapes.fields())
        .add(type)
        .gap()
        .add(Snippets.privateConstructor(name))
        .gap()
        .add(TextConstant.summary(summary, description));
    return source;
  }
}
