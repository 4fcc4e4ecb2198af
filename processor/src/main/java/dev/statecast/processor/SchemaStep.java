package dev.statecast.processor;

import com.palantir.javapoet.ClassName;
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
import dev.statecast.processor.model.SchemaAssembler;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.SchemaName;
import dev.statecast.processor.model.SchemaNames;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.proto.ProtoFile;
import dev.statecast.processor.read.ActorClasses;
import dev.statecast.processor.read.GeneratedClasses;
import dev.statecast.processor.read.Mark;
import dev.statecast.processor.read.Mirrors;
import dev.statecast.processor.read.ReflectedRecords;
import dev.statecast.processor.read.SchemaSettings;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.write.Sources;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
  private final @Nullable TypeScriptStep typeScriptStep;
  private final Map<String, Set<String>> supertypes = new HashMap<>();

  SchemaStep(
      Mirrors mirrors,
      Catalog catalog,
      Output output,
      Index index,
      Numbering numbering,
      @Nullable LockFileStep lockFileStep,
      @Nullable TypeScriptStep typeScriptStep) {
    this.mirrors = mirrors;
    this.catalog = catalog;
    this.output = output;
    this.index = index;
    this.numbering = numbering;
    this.lockFileStep = lockFileStep;
    this.typeScriptStep = typeScriptStep;
  }

  void run(SchemaSettings settings, boolean mayWrite, Findings findings) {
    List<TypeElement> own =
        index.classes().stream().map(mirrors::find).filter(Objects::nonNull).toList();
    List<TypeElement> placers = placers(own);
    Element holder = settings.holder();
    if (holder == null && placers.isEmpty()) {
      new SchemaChecks(mirrors, findings)
          .openReferences(catalog.readFromSource(), gather(index.classes(), null, findings));
      return;
    }
    Element anchor = holder != null ? holder : placers.get(0);
    findings.attempt(anchor, () -> GeneratedClasses.requireRuntime(mirrors, anchor));
    SchemaName name =
        name(
            holder != null ? mirrors.packageOf(holder) : sharedPackage(placers),
            settings.stem(),
            anchor);
    joinHiddenSchema(name, anchor);

    List<String> roots = new ArrayList<>(index.classes());
    roots.addAll(settings.included());
    roots.addAll(index.joined());
    List<Summary> asGenerated = gather(roots, anchor, findings);
    List<Summary> all = new ArrayList<>();
    findings.attempt(
        anchor,
        () -> {
          SchemaNames names = numbering.nameAll(asGenerated);
          asGenerated.forEach(summary -> all.add(names.apply(summary)));
        });
    if (all.size() < asGenerated.size()) {
      return;
    }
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
            SchemaModel schema = assemble(name, all, asGenerated);
            // Written even if the lock objects, so that its errors are not lost among "cannot find
            // symbol".
            write(schema, anchor, origins);
            output.resource("", Roster.path(name), Roster.of(all), origins);
            writeKeepRules(settings, all, schema.description(), name, origins);
            if (lockFileStep != null) {
              lockFileStep.settle(schema, all, anchor, findings);
            }
            // Test sources add to the main ones' schema, which is the one that a client plays on.
            if (typeScriptStep != null && findings.isClean() && index.joined().isEmpty()) {
              typeScriptStep.run(
                  schema,
                  all,
                  catalog,
                  bound ->
                      SchemaAssembler.topClassesWithin(bound, schema.classes(), this::isSubtype),
                  anchor);
            }
          });
    }
  }

  /** Events place the schema only where there is no mark, so adding one never moves it. */
  private static List<TypeElement> placers(List<TypeElement> own) {
    return Stream.<Predicate<TypeElement>>of(
            Mark.REPLICATED::isOn,
            Mark.EVENT::isOn,
            type -> ActorClasses.has(type) && !ActorClasses.isBare(type))
        .map(test -> own.stream().filter(test).toList())
        .filter(found -> !found.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  private void writeKeepRules(
      SchemaSettings settings,
      List<Summary> all,
      Description description,
      SchemaName name,
      List<Element> origins) {
    Stream<String> ofActors =
        all.stream()
            .filter(Summary::isLayer)
            .map(each -> mirrors.find(each.source().canonicalName()))
            .filter(Objects::nonNull)
            .flatMap(type -> ActorClasses.keepRules(mirrors, type));
    String rules =
        settings.types().structs().keepRules()
            + Stream.concat(ofActors, ReflectedRecords.keepRules(mirrors, description))
                .distinct()
                .sorted()
                .collect(Collectors.joining());
    if (!rules.isEmpty()) {
      String path = "META-INF/proguard/" + name.schema().canonicalName() + ".pro";
      output.resource("", path, rules.getBytes(StandardCharsets.UTF_8), origins);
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

  private SchemaName name(String packageName, String stem, Element near) {
    ClassName schema = ClassName.get(packageName, stem + "Schema");
    return new SchemaName(
        stem,
        freeName(schema, near, type -> GeneratedClasses.derivesFrom(type, Api.WORLD_SCHEMA)),
        freeName(
            schema.peerClass(stem + "ChannelData"),
            near,
            type -> GeneratedClasses.derivesFrom(type, Api.CHANNEL_DATA)),
        freeName(schema.peerClass(stem + "NetIds"), near, GeneratedClasses::listsNetIds));
  }

  /** A name that one of the game's classes has gets an underscore. */
  private ClassName freeName(ClassName wanted, Element near, Predicate<TypeElement> isGenerated) {
    TypeElement existing = mirrors.findNear(near, wanted);
    return existing == null || isGenerated.test(existing)
        ? wanted
        : freeName(wanted.peerClass(wanted.simpleName() + "_"), near, isGenerated);
  }

  private void joinHiddenSchema(SchemaName name, Element anchor) {
    TypeElement earlier = mirrors.findNear(anchor, name.schema());
    if (earlier != null && !output.holds(name.schema())) {
      // As when test sources follow main ones: this schema will hide that one, so it takes it in.
      index.join(GeneratedClasses.uses(earlier), mirrors);
    } else if (earlier != null && index.joined().isEmpty()) {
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
            // Code from an earlier compilation may name a parent that has left the schema since.
            TypeElement type = mirrors.find(name);
            Summary summary = type != null && Mark.of(type) == null ? null : catalog.summary(name);
            if (summary != null) {
              found.put(name, summary);
              Stream.concat(summary.uses().stream(), Stream.ofNullable(summary.origin().parent()))
                  .filter(seen::add)
                  .forEach(queue::add);
            }
          });
    }
    return List.copyOf(found.values());
  }

  private SchemaModel assemble(SchemaName name, List<Summary> all, List<Summary> asGenerated) {
    try {
      SchemaAssembler assembler = new SchemaAssembler(all, numbering);
      return assembler.assemble(
          name,
          asGenerated,
          this::isSubtype,
          lockFileStep == null ? null : lockFileStep.entriesFor(assembler.withSources()));
    } catch (DescriptionException e) {
      throw new Mistake(Problem.STALE_BUILD, String.valueOf(e.getMessage()).split(";", -1)[0]);
    }
  }

  private boolean isSubtype(String type, String other) {
    return supertypes.computeIfAbsent(type, this::supertypesOf).contains(other);
  }

  private Set<String> supertypesOf(String name) {
    return mirrors.supertypes(Objects.requireNonNull(mirrors.find(name)).asType()).keySet();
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
