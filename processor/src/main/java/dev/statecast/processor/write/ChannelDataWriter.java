package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Writes {@code GameChannelData}. */
final class ChannelDataWriter {
  private ChannelDataWriter() {}

  static SourceClass write(SchemaModel schema, List<String> warnings) {
    ClassName name = schema.name().channelData();
    SourceClass source =
        new SourceClass(
                name,
                warnings,
                Code.of("For each layer, a live map of states by NetId, or its one state or null."))
            .supertype("extends $T", Api.CHANNEL_DATA);
    Block body = source.body();
    body.shortMethod(
            Code.of("public $L()", name.simpleName()),
            Code.of("super($T.get())", schema.name().schema()))
        .gap();
    Names stems = new Names();
    List<Summary> layers = new ArrayList<>(schema.classesWithCode().values());
    layers.sort(Comparator.comparing(Summary::hasQualifiedName));
    for (Summary layer : layers) {
      String stem = stems.claim(Words.capitalize(stemOf(layer)), "State");
      if (schema.isFixed(layer.declaration())) {
        body.shortMethod(
            Code.of("public $T get$L()", layer.generated(), stem),
            Code.of("return fixedState($T.get())", layer.replicator()));
        body.shortMethod(
            Code.of("public $T set$L($T state)", name, stem, layer.generated()),
            Code.of("setFixedState($T.get(), state)", layer.replicator()),
            Code.of("return this"));
      } else {
        body.shortMethod(
            Code.of(
                "public $T<$T, $T> get$Ls()", Map.class, Integer.class, layer.generated(), stem),
            Code.of("return this.<$T>states($T.get())", layer.generated(), layer.replicator()));
      }
    }
    return source;
  }

  /** Beside a namesake, an accessor is named after the state that it gives. */
  private static String stemOf(Summary layer) {
    return layer.hasQualifiedName()
        ? layer.generated().simpleName().replaceFirst("State_*$", "")
        : layer.declaration().name();
  }
}
