package dev.statecast.processor;

import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Output;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.read.ClassReaders;
import dev.statecast.processor.read.GeneratedClasses;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.TypeSupport;
import dev.statecast.processor.write.Sources;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;

/** Reads, checks and writes each marked class, as soon as all that it needs is resolved. */
final class ClassStep {
  private final Mirrors mirrors;
  private final Catalog catalog;
  private final Output output;
  private final Options options;
  private final Numbering numbering;
  private final ClassReaders readers;
  private final Set<String> leftToLombok = new HashSet<>();
  private final Map<String, MarkedClass> unwritten = new TreeMap<>();

  ClassStep(
      Mirrors mirrors,
      Catalog catalog,
      Output output,
      Options options,
      Numbering numbering,
      ClassReaders readers) {
    this.mirrors = mirrors;
    this.catalog = catalog;
    this.output = output;
    this.options = options;
    this.numbering = numbering;
    this.readers = readers;
  }

  /** Returns whether it wrote anything. */
  boolean run(TypeSupport types, boolean last, boolean mayWrite, Findings findings) {
    for (String name : catalog.waiting()) {
      TypeElement type = mirrors.find(name);
      if (type == null) {
        catalog.settle(name, null);
      } else if (last || !usesLombok(type) || !leftToLombok.add(name)) {
        read(type, types, last, findings);
      }
    }
    int before = unwritten.size();
    if (mayWrite && (!last || findings.isClean())) {
      for (MarkedClass model : List.copyOf(unwritten.values())) {
        TypeElement type =
            Objects.requireNonNull(mirrors.find(model.summary().source().canonicalName()));
        findings.attempt(type, () -> write(model, type));
      }
    }
    return unwritten.size() < before;
  }

  /** Lombok adds constructors and changes modifiers, which show only in the next round. */
  private static boolean usesLombok(TypeElement type) {
    return Stream.concat(Stream.of(type), type.getEnclosedElements().stream())
        .flatMap(element -> element.getAnnotationMirrors().stream())
        .anyMatch(
            mirror ->
                Mirrors.name((TypeElement) mirror.getAnnotationType().asElement())
                    .startsWith("lombok."));
  }

  private void read(TypeElement type, TypeSupport types, boolean last, Findings findings) {
    Findings own = new Findings();
    List<MarkedClass> models = new ArrayList<>();
    own.attempt(type, () -> models.add(readers.read(type, types, numbering, own)));
    if (own.awaitsType() && !last) {
      return;
    }
    MarkedClass model = models.isEmpty() ? null : models.get(0);
    catalog.settle(Mirrors.name(type), model);
    if (model != null && model.summary().hasCode()) {
      own.attempt(type, () -> GeneratedClasses.requireRuntime(mirrors, type));
      if (own.isClean()) {
        unwritten.put(Mirrors.name(type), model);
      }
    }
    findings.addAll(own);
  }

  private void write(MarkedClass model, TypeElement type) {
    Summary summary = model.summary();
    List<Summary> structs = summary.isStruct() ? List.of() : catalog.structsOf(summary);
    if (structs == null) {
      return;
    }
    unwritten.remove(Mirrors.name(type));
    List<SourceClass> sources =
        switch (summary.declaration().kind()) {
          case STRUCT -> Sources.ofStruct(model, options.privateAccess());
          case EVENT -> Sources.ofEvent(model, structs);
          default -> Sources.ofLayer(model, structs, options.privateAccess());
        };
    sources.forEach(source -> output.sourceSoon(source, type));
  }
}
