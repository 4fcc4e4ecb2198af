package dev.statecast.processor;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Output;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.read.JavaFactsReader;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.ParameterNames;
import dev.statecast.processor.typescript.TypeScriptFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Writes a finished schema as TypeScript into a folder. */
record TypeScriptStep(
    Mirrors mirrors, ParameterNames parameterNames, Output output, String folder) {
  void run(
      SchemaModel schema,
      List<Summary> all,
      Catalog catalog,
      Function<String, List<Integer>> topClassesWithin,
      Element anchor) {
    JavaFactsReader reader =
        new JavaFactsReader(
            mirrors, parameterNames, schema.description(), topClassesWithin, anchor);
    List<Summary> structs = new ArrayList<>();
    for (Summary each : schema.classesWithCode().values()) {
      structs.addAll(Objects.requireNonNull(catalog.structsOf(each)));
    }
    TypeScriptFile.write(schema, structs, reader.read(all), folder, name -> isOthers(name, schema));
  }

  /** One that has only moved to another package is gone, or lies in this compilation's output. */
  private boolean isOthers(String name, SchemaModel own) {
    TypeElement other =
        name.equals(own.name().schema().canonicalName()) ? null : mirrors.find(name);
    return other != null && !output.holds(ClassName.get(other));
  }
}
