package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.model.SchemaModel;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes {@code GameSchema}. It holds only names, so it stays true when one class is rebuilt. */
final class SchemaWriter {
  /** Keeps a method within the limit of a class file. */
  private static final int ENTRIES_PER_METHOD = 1000;

  private static final TypeName ANY = WildcardTypeName.subtypeOf(Object.class);

  private SchemaWriter() {}

  static TypeSpec write(SchemaModel schema, List<String> warnings) {
    ClassName name = schema.name().schema();
    SortedMap<Integer, CodeBlock> rpcs = rpcs(schema);
    boolean hasCalls = !schema.events().isEmpty() || !rpcs.isEmpty();
    TypeSpec.Builder type =
        Code.publicClass(name, warnings)
            .addJavadoc("Every replicated class of the game. Give {@link #get()} to a world.\n")
            .superclass(Api.WORLD_SCHEMA)
            .addFields(
                TextConstant.uses(
                        Stream.concat(
                                schema.classes().values().stream(),
                                schema.events().values().stream())
                            .map(each -> each.source().canonicalName())
                            .toList())
                    .fields())
            .addMethod(
                MethodSpec.constructorBuilder()
                    .addModifiers(Modifier.PRIVATE)
                    .addStatement(
                        "super($S, /* locked= */ $L, listClasses()$L)",
                        schema.name().stem(),
                        schema.lock() != null,
                        hasCalls ? ", listEvents(), listRpcs()" : "")
                    .build());
    Code.addSingleton(
        type,
        name,
        CodeBlock.of(
            "$T.load($T.class, $L, $T::new)", Api.GENERATED_CODE, name, Api.CODE_VERSION, name));
    type.addMethod(
        MethodSpec.methodBuilder("openDescriptorSet")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PROTECTED)
            .returns(InputStream.class)
            .addStatement(
                "return $T.class.getResourceAsStream($S)", name, schema.name().descriptorFile())
            .build());
    type.addMethods(
        listing(
            "classes",
            ParameterizedTypeName.get(Api.REPLICATOR, ANY, ANY),
            expressions(schema.classes(), layer -> CodeBlock.of("$T.get()", layer.replicator()))));
    if (hasCalls) {
      type.addMethods(
          listing(
              "events",
              ParameterizedTypeName.get(Api.EVENT_TYPE, ANY),
              expressions(
                  schema.events(),
                  event -> CodeBlock.of("$T.$L", event.generated(), EventWriter.TYPE))));
      type.addMethods(listing("rpcs", ParameterizedTypeName.get(Api.PROCEDURE, ANY), rpcs));
    }
    return type.build();
  }

  private static SortedMap<Integer, CodeBlock> expressions(
      Map<Integer, Summary> summaries, Function<Summary, CodeBlock> expression) {
    SortedMap<Integer, CodeBlock> all = new TreeMap<>();
    summaries.forEach((number, summary) -> all.put(number, expression.apply(summary)));
    return all;
  }

  private static SortedMap<Integer, CodeBlock> rpcs(SchemaModel schema) {
    SortedMap<Integer, CodeBlock> all = new TreeMap<>();
    for (Summary layer : schema.classes().values()) {
      StubsWriter.constantsOf(layer)
          .forEach(
              (name, constant) ->
                  all.put(
                      schema.description().require(Declaration.Kind.RPC, name).number(),
                      CodeBlock.of("$T.$L", layer.stubs(), constant)));
    }
    return all;
  }

  /** A method such as {@code listClasses}, which returns the entries by number, and its helpers. */
  private static List<MethodSpec> listing(
      String noun, TypeName entryType, SortedMap<Integer, CodeBlock> entries) {
    TypeName byNumber =
        ParameterizedTypeName.get(
            ClassName.get(Map.class), ClassName.get(Integer.class), entryType);
    MethodSpec.Builder list =
        Code.helper("list" + Words.capitalize(noun))
            .returns(byNumber)
            .addStatement("$T $L = new $T<>()", byNumber, noun, TreeMap.class);
    List<MethodSpec> methods = new ArrayList<>();
    var parts = Code.parts(List.copyOf(entries.entrySet()), ENTRIES_PER_METHOD);
    for (var part : parts) {
      CodeBlock.Builder puts = CodeBlock.builder();
      part.forEach(
          entry -> puts.addStatement("$L.put($L, $L)", noun, entry.getKey(), entry.getValue()));
      if (parts.size() == 1) {
        list.addCode(puts.build());
      } else {
        MethodSpec method =
            Code.helper("add" + Words.capitalize(noun) + (methods.size() + 1))
                .addParameter(byNumber, noun)
                .addCode(puts.build())
                .build();
        list.addStatement("$N($L)", method, noun);
        methods.add(method);
      }
    }
    methods.add(0, list.addStatement("return $L", noun).build());
    return methods;
  }
}
