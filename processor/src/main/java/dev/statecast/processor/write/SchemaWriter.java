package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Writes {@code GameSchema}. It holds only names, so it stays true when one class is rebuilt. */
final class SchemaWriter {
  /** Keeps a method within the limit of a class file. */
  private static final int ENTRIES_PER_METHOD = 1000;

  private SchemaWriter() {}

  static SourceClass write(SchemaModel schema, List<String> warnings) {
    ClassName name = schema.name().schema();
    SortedMap<Integer, Code> rpcs = rpcs(schema);
    boolean hasCalls = !schema.events().isEmpty() || !rpcs.isEmpty();
    String methods = schema.hasPredictedMethod() ? "methods" : "rpcs";
    SourceClass source =
        new SourceClass(
                name,
                warnings,
                Code.of("Every replicated class of the game. Give {@link #get()} to a world."))
            .supertype("extends $T", Api.WORLD_SCHEMA);
    TextConstant listing = TextConstant.listing(schema.listing());
    Block body = source.body();
    if (warnings.contains("exports")) {
      body.add(Snippets.openModule()).gap();
    }
    body.line(
            "private static final $T INSTANCE = $T.load($T.class, $L, $T::new);",
            name,
            Api.GENERATED_CODE,
            name,
            Api.CODE_VERSION,
            name)
        .gap()
        .shortMethod(
            Code.of("private $L()", name.simpleName()),
            Code.of(
                "super($S, /* locked= */ $L, listClasses()$L$L)",
                schema.name().stem(),
                schema.lock() != null,
                hasCalls ? ", listEvents(), list" + Words.capitalize(methods) + "()" : "",
                schema.listing().isEmpty() ? "" : Code.of(", $L", listing.in(name))))
        .gap()
        .add(Snippets.instanceGetter(name))
        .gap()
        .shortMethod(
            Code.of("@$T protected $T openDescriptorSet()", Snippets.OVERRIDE, InputStream.class),
            Code.of(
                "return $T.class.getResourceAsStream($S)", name, schema.name().descriptorFile()));
    body.add(
        listing(
            "classes",
            Code.of("$T<?, ?>", Api.REPLICATOR),
            expressions(
                schema.classesWithCode(), layer -> Code.of("$T.get()", layer.replicator()))));
    if (hasCalls) {
      body.add(
          listing(
              "events",
              Code.of("$T<?>", Api.EVENT_TYPE),
              expressions(
                  schema.events(),
                  event -> Code.of("$T.$L", event.generated(), EventWriter.TYPE))));
      body.add(
          listing(
              methods,
              schema.hasPredictedMethod()
                  ? Code.of("$T", Api.NUMBERED_METHOD)
                  : Code.of("$T<?>", Api.PROCEDURE),
              rpcs));
    }
    List<String> listed =
        Stream.concat(schema.classes().values().stream(), schema.events().values().stream())
            .filter(SchemaWriter::isNotKnownFromListing)
            .map(each -> each.source().canonicalName())
            .toList();
    body.gap().add(TextConstant.uses(listed).fields());
    if (!schema.listing().isEmpty()) {
      body.gap()
          .line(
              "// The classes that need no generated code, and the names that namesakes have here.")
          .add(listing.fields());
    }
    return source;
  }

  /** A binary name does not tell a nested class from a dollar sign in a name. */
  private static boolean isNotKnownFromListing(Summary summary) {
    return summary.hasCode() || summary.source().canonicalName().contains("$");
  }

  private static SortedMap<Integer, Code> expressions(
      Map<Integer, Summary> summaries, Function<Summary, Code> expression) {
    SortedMap<Integer, Code> all = new TreeMap<>();
    summaries.forEach((number, summary) -> all.put(number, expression.apply(summary)));
    return all;
  }

  private static SortedMap<Integer, Code> rpcs(SchemaModel schema) {
    SortedMap<Integer, Code> all = new TreeMap<>();
    for (Summary layer : schema.classes().values()) {
      StubsWriter.constantsOf(layer)
          .forEach(
              (name, constant) ->
                  all.put(
                      schema.description().require(Declaration.Kind.RPC, name).number(),
                      Code.of("$T.$L", layer.stubs(), constant)));
    }
    return all;
  }

  /** A method such as {@code listClasses}, which returns the entries by number, and its helpers. */
  private static Block listing(String noun, Code entryType, SortedMap<Integer, Code> entries) {
    Code byNumber = Code.of("$T<$T, $L>", Map.class, Integer.class, entryType);
    Block list = new Block().gap();
    list.open("private static $L list$L()", byNumber, Words.capitalize(noun))
        .line("$L $L = new $T<>();", byNumber, noun, TreeMap.class);
    Block helpers = new Block();
    var parts = Snippets.parts(List.copyOf(entries.entrySet()), ENTRIES_PER_METHOD);
    for (int i = 0; i < parts.size(); i++) {
      Block puts = new Block();
      parts
          .get(i)
          .forEach(entry -> puts.line("$L.put($L, $L);", noun, entry.getKey(), entry.getValue()));
      if (parts.size() == 1) {
        list.add(puts);
      } else {
        String helper = "add" + Words.capitalize(noun) + (i + 1);
        list.line("$L($L);", helper, noun);
        helpers
            .gap()
            .open("private static void $L($L $L)", helper, byNumber, noun)
            .add(puts)
            .close();
      }
    }
    return list.line("return $L;", noun).close().add(helpers);
  }
}
