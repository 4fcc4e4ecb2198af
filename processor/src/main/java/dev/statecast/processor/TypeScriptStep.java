package dev.statecast.processor;

import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.read.JavaFactsReader;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.ParameterNames;
import dev.statecast.processor.read.TypeSupport;
import dev.statecast.processor.typescript.TypeScriptFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javax.lang.model.element.Element;

/** Writes a finished schema as TypeScript into a folder. */
record TypeScriptStep(Mirrors mirrors, ParameterNames parameterNames, String folder) {
  void run(
      SchemaModel schema,
      Catalog catalog,
      TypeSupport types,
      Function<String, List<Integer>> topClassesWithin,
      Element anchor) {
    JavaFactsReader reader =
        new JavaFactsReader(
            mirrors, types, parameterNames, schema.description(), topClassesWithin, anchor);
    List<Summary> structs = new ArrayList<>();
    for (Summary each : schema.classesWithCode().values()) {
      structs.addAll(Objects.requireNonNull(catalog.structsOf(each)));
    }
    TypeScriptFile.write(schema, structs, reader.read(schema), folder);
  }
}
