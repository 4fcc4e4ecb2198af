package dev.statecast.processor;

import dev.statecast.internal.schema.Change;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Namesakes;
import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.lock.Lock;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Renaming;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.read.ClassReaders;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.RpcReader;
import dev.statecast.processor.read.SchemaSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Shows the lock the classes before they are numbered, and the schema once it is whole. */
final class LockFileStep {
  private final Mirrors mirrors;
  private final Catalog catalog;
  private final Index index;
  private final Lock lock;
  private final ClassReaders readers;

  LockFileStep(Mirrors mirrors, Catalog catalog, Index index, Lock lock, ClassReaders readers) {
    this.mirrors = mirrors;
    this.catalog = catalog;
    this.index = index;
    this.lock = lock;
    this.readers = readers;
  }

  /** Mistakes are ignored here; the real reading, which follows, reports them. */
  void plan(SchemaSettings settings) {
    Findings ignored = new Findings();
    List<Summary> drafts = new ArrayList<>();
    for (String name : catalog.waiting()) {
      TypeElement type = mirrors.find(name);
      if (type != null) {
        ignored.attempt(
            type,
            () ->
                drafts.add(
                    readers.read(type, settings.types(), Numbering.BY_NAME, ignored).summary()));
      }
    }
    List<Summary> finished = new ArrayList<>();
    catalog.readFromSource().forEach(model -> finished.add(model.summary()));
    Set<String> seen = new HashSet<>(catalog.waiting());
    finished.forEach(summary -> seen.add(summary.source().canonicalName()));
    Deque<String> open = new ArrayDeque<>(settings.included());
    open.addAll(index.classes());
    open.addAll(index.joined());
    drafts.forEach(draft -> open.addAll(draft.uses()));
    while (!open.isEmpty()) {
      String name = open.remove();
      TypeElement type = seen.add(name) ? mirrors.find(name) : null;
      if (type != null) {
        ignored.attempt(
            type,
            () -> {
              Summary compiled = readers.summaryOfCompiled(type);
              finished.add(compiled);
              open.addAll(compiled.uses());
            });
      }
    }
    lock.numbering().plan(drafts, finished);
  }

  Description entriesFor(Description schema) {
    return lock.entriesFor(schema);
  }

  void settle(SchemaModel schema, List<Summary> all, Element anchor, Findings findings) {
    // Test sources add to the main ones' schema. They take the lock's numbers and leave it alone.
    if (!index.joined().isEmpty()) {
      return;
    }
    Set<String> own = Set.copyOf(index.classes());
    Set<String> foreign = new HashSet<>();
    Map<String, String> sources = new HashMap<>();
    Map<String, String> parameters = new HashMap<>();
    for (Summary summary : all) {
      String source = summary.source().canonicalName();
      if (own.contains(source)) {
        sources.put(summary.declaration().name(), source);
        TypeElement type = mirrors.find(source);
        if (type != null) {
          String name = summary.declaration().name();
          Renaming inSchema = new Renaming(Namesakes.simpleName(name), name);
          RpcReader.parameterNames(type)
              .forEach((member, parameter) -> parameters.put(inSchema.apply(member), parameter));
        }
      } else {
        summary.description().declarations().forEach(each -> foreign.add(each.name()));
      }
    }
    lock.requireCurrentNumbers(schema.description(), foreign);
    Function<Change, Element> culprits =
        change ->
            foreign.contains(change.declaration())
                ? anchor
                : Objects.requireNonNullElse(culprit(change, sources), anchor);
    if (lock.knowsFormerNames(schema.description(), foreign, culprits, findings)) {
      lock.settle(Objects.requireNonNull(schema.lock()), parameters, culprits, findings);
    }
  }

  private @Nullable Element culprit(Change change, Map<String, String> sources) {
    // A generic record's name goes on with its arguments, and an RPC's with its method.
    String name = change.declaration().replaceFirst("\\(.*", "");
    String member = change.member();
    int dollar = name.lastIndexOf('$');
    if (!sources.containsKey(name)
        && dollar > 0
        && sources.containsKey(name.substring(0, dollar))) {
      member = name.substring(dollar + 1);
      name = name.substring(0, dollar);
    }
    TypeElement type = mirrors.find(sources.getOrDefault(name, name));
    if (type == null || member.isEmpty()) {
      return type;
    }
    List<String> spellings =
        List.of(member, "get" + Words.capitalize(member), "is" + Words.capitalize(member));
    return type.getEnclosedElements().stream()
        .filter(each -> spellings.contains(each.getSimpleName().toString()))
        .<Element>map(each -> each)
        .min(
            Comparator.comparing(
                    (Element each) -> !Mark.PROPERTY.isOn(each) && !Mark.isNumberedMethod(each))
                .thenComparing(each -> !each.getKind().isField()))
        .orElse(type);
  }
}
