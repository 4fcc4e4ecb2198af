package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Modifier;

/** Writes an event's {@code XEventType}. */
final class EventWriter {
  /** The constant that a schema lists. */
  static final String TYPE = "TYPE";

  private EventWriter() {}

  static TypeSpec write(MarkedClass event, List<Summary> structs) {
    Summary summary = event.summary();
    String name = summary.declaration().name();
    RecordType record = Objects.requireNonNull(event.records().get(name));
    TextConstant description = TextConstant.description(summary);
    ShapeConstants shapes =
        new ShapeConstants(
            event,
            record.components().stream().map(RecordType.Component::shape).toList(),
            summary.generated(),
            description);
    ClassName components =
        summary.generated().nestedClass(Names.ofNestedClasses(event).claim("Components"));
    TypeSpec.Builder type =
        Code.versionedClass(summary.generated(), event.warnings())
            .addJavadoc("Copies the components of the event {@link $T}.\n", summary.source())
            .addFields(description.fields())
            .addFields(TextConstant.uses(summary.uses()).fields())
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
            .addType(RecordWriter.write(components, record, shapes));
    shapes.declareIn(type);
    return type.addField(
            FieldSpec.builder(
                    ParameterizedTypeName.get(Api.EVENT_TYPE, summary.source()),
                    TYPE,
                    Modifier.PUBLIC,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .addJavadoc("For the generated schema.\n")
                .initializer(
                    "$T.of($Z$T.class,$W$S,$Wnew $T(),$W$L)",
                    Api.EVENT_TYPE,
                    summary.source(),
                    name,
                    components,
                    description.with(structs))
                .build())
        .build();
  }
}
