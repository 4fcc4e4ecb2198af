package dev.statecast.processor;

import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.read.JavaFactsReader;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.ParameterNames;
import dev.statecast.processor.read.TypeSupport;
import dev.statecast.processor.typescript.TypeScriptFile;
import java.util.List;
import java.util.function.Function;
import javax.lang.model.element.Element;

/** Writes a finished schema as TypeScript into a folder. */
record TypeScriptStep(Mirrors mirrors, ParameterNames parameterNames, String folder) {
  void run(
      SchemaModel schema,
      TypeSupport types,
      Function<String, List<Integer>> topClassesWithin,
      Element anchor) {
    JavaFactsReader reader =
        new JavaFactsReader(
            mirrors, types, parameterNames, schema.description(), topClassesWithin, anchor);
    TypeScriptFile.write(schema, reader.read(schema), folder);
  }
}
