package dev.statecast.processor;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.DescriptionException;
import dev.statecast.processor.build.Catalog;
import dev.statecast.processor.build.Index;
import dev.statecast.processor.build.Output;
import dev.statecast.processor.build.Roster;
import dev.statecast.processor.check.Findings;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.check.Problem;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.SchemaName;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.proto.ProtoFile;
import dev.statecast.processor.read.GeneratedClasses;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.SchemaSettings;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.write.Sources;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Gathers the classes of the schema, checks them against each other, and writes the outputs. */
final class SchemaStep {
  private final Mirrors mirrors;
  private final Catalog catalog;
  private final Output output;
  private final Index index;
  private final Numbering numbering;
  private final @Nullable LockFileStep lockFileStep;

  SchemaStep(
      Mirrors mirrors,
      Catalog catalog,
      Output output,
      Index index,
      Numbering numbering,
      @Nullable LockFileStep lockFileStep) {
    this.mirrors = mirrors;
    this.catalog = catalog;
    this.output = output;
    this.index = index;
    this.numbering = numbering;
    this.lockFileStep = lockFileStep;
  }

  void run(SchemaSettings settings, boolean mayWrite, Findings findings) {
    List<TypeElement> own =
        index.classes().stream().map(mirrors::find).filter(Objects::nonNull).toList();
    // Events place the schema only where there is no actor, so adding one never moves it.
    Mark placing = own.stream().anyMatch(Mark.REPLICATED::isOn) ? Mark.REPLICATED : Mark.EVENT;
    List<TypeElement> placers = own.stream().filter(placing::isOn).toList();
    Element holder = settings.holder();
    if (holder == null && placers.isEmpty()) {
      new SchemaChecks(mirrors, findings)
          .openReferences(catalog.readFromSource(), gather(index.classes(), null, findings));
      return;
    }
    Element anchor = holder != null ? holder : placers.get(0);
    SchemaName name =
        new SchemaName(
            holder != null ? mirrors.packageOf(holder) : sharedPackage(placers), settings.stem());
    findings.attempt(anchor, () -> claimNames(name, anchor));

    List<String> roots = new ArrayList<>(index.classes());
    roots.addAll(settings.included());
    roots.addAll(index.joined());
    List<Summary> all = gather(roots, anchor, findings);
    SchemaChecks checks = new SchemaChecks(mirrors, findings);
    checks.openReferences(catalog.readFromSource(), all);
    checks.attributes(catalog.readFromSource(), all);
    checks.classes(all, Set.copyOf(index.classes()), name, anchor);
    if (mayWrite && findings.isClean()) {
      List<Element> origins = new ArrayList<>(own);
      origins.add(anchor);
      findings.attempt(
          anchor,
          () -> {
            SchemaModel schema = assemble(name, all);
            // Written even if the lock objects, so that its errors are not lost among "cannot find
            // symbol".
            write(schema, anchor, origins);
            output.resource("", Roster.path(name), Roster.of(all), origins);
            if (lockFileStep != null) {
              lockFileStep.settle(schema, all, anchor, findings);
            }
          });
    }
  }

  /** The longest package that the classes share or, if they share none, the first one's. */
  private String sharedPackage(List<TypeElement> classes) {
    SortedSet<String> packages =
        classes.stream().map(mirrors::packageOf).collect(Collectors.toCollection(TreeSet::new));
    String shared = packages.first();
    for (String other : packages) {
      while (!shared.isEmpty() && !(other + ".").startsWith(shared + ".")) {
        shared = shared.substring(0, Math.max(0, shared.lastIndexOf('.')));
      }
    }
    return shared.isEmpty() ? packages.first() : shared;
  }

  private void claimNames(SchemaName name, Element anchor) {
    output.claim(name.schema(), Api.WORLD_SCHEMA, Mark.SCHEMA, anchor);
    output.claim(name.channelData(), Api.CHANNEL_DATA, Mark.SCHEMA, anchor);
    TypeElement earlier = mirrors.findNear(anchor, name.schema());
    if (earlier == null) {
      output.claim(name.netIds(), null, Mark.SCHEMA, anchor);
    } else if (!output.holds(name.schema())) {
      // As when test sources follow main ones: this schema will hide that one, so it takes it in.
      index.join(GeneratedClasses.uses(earlier), mirrors);
    } else if (index.joined().isEmpty()) {
      index.join(output.hiddenClasses(name), mirrors);
    }
  }

  /** The roots and all that they use, by qualified name. */
  private List<Summary> gather(
      Collection<String> roots, @Nullable Element anchor, Findings findings) {
    Map<String, Summary> found = new TreeMap<>();
    Set<String> seen = new HashSet<>(roots);
    Deque<String> queue = new ArrayDeque<>(new TreeSet<>(roots));
    while (!queue.isEmpty()) {
      String name = queue.remove();
      findings.attempt(
          anchor,
          () -> {
            Summary summary = catalog.summary(name);
            if (summary != null) {
              found.put(name, summary);
              summary.uses().stream().filter(seen::add).forEach(queue::add);
            }
          });
    }
    return List.copyOf(found.values());
  }

  private SchemaModel assemble(SchemaName name, List<Summary> all) {
    List<Declaration> declarations = new ArrayList<>();
    all.forEach(summary -> declarations.addAll(summary.description().declarations()));
    try {
      Description description =
          new Description(numbering.numberAll(new Description(declarations).declarations()));
      for (Declaration declaration : description.declarations()) {
        String superclass = declaration.superclass();
        if (superclass != null) {
          description.require(Declaration.Kind.CLASS, superclass);
        }
      }
      return new SchemaModel(
          name,
          byNumber(Declaration.Kind.CLASS, all, description),
          byNumber(Declaration.Kind.EVENT, all, description),
          description,
          lockFileStep == null ? null : lockFileStep.entriesFor(description));
    } catch (DescriptionException e) {
      throw new Mistake(Problem.STALE_BUILD, String.valueOf(e.getMessage()).split(";", -1)[0]);
    }
  }

  private static SortedMap<Integer, Summary> byNumber(
      Declaration.Kind kind, List<Summary> all, Description description) {
    SortedMap<Integer, Summary> numbered = new TreeMap<>();
    for (Summary summary : all) {
      if (summary.declaration().kind() == kind) {
        numbered.put(description.require(kind, summary.declaration().name()).number(), summary);
      }
    }
    return numbered;
  }

  private void write(SchemaModel schema, Element anchor, List<Element> origins) {
    SchemaName name = schema.name();
    ModuleElement module = mirrors.elements().getModuleOf(anchor);
    for (SourceClass source : Sources.ofSchema(schema, module != null && !module.isUnnamed())) {
      output.source(source, origins);
    }
    ProtoFile proto = new ProtoFile(schema);
    output.resource(
        name.packageName(),
        name.protoFile(),
        proto.text().getBytes(StandardCharsets.UTF_8),
        origins);
    output.resource(name.packageName(), name.descriptorFile(), proto.descriptorSet(), origins);
  }
}
