package dev.statecast.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.Cell;
import dev.statecast.processor.shape.PrimitiveValue;
import dev.statecast.processor.shape.ShapeScope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Writes a replicator's loop over its table, which runs for every actor in every frame.
 *
 * <p>Each layer has its own loop. One for all of an actor's layers is up to 20% faster, but would
 * tie a replicator to its subclasses. Comparing by XOR, a scan without branches and a prefetching
 * pass gain nothing.
 */
final class DiffWriter {
  /** One bit of a long for each. */
  private static final int PROPERTIES_PER_METHOD = Long.SIZE;

  private final MarkedClass layer;
  private final ShapeScope shapes;
  private final Members members;
  private final Function<Property, CodeBlock> indexes;
  private final List<Place> places = new ArrayList<>();
  private int wordsPerRow;
  private int objectsPerRow;
  private boolean usesWords;
  private boolean usesObjects;
  private boolean usesActor;

  DiffWriter(
      MarkedClass layer,
      ShapeScope shapes,
      Members members,
      Function<Property, CodeBlock> indexes) {
    this.layer = layer;
    this.shapes = shapes;
    this.members = members;
    this.indexes = indexes;
    for (Property property : layer.properties()) {
      int words = property.shape().wire().words();
      places.add(new Place(property, words == 0 ? objectsPerRow++ : wordsPerRow));
      wordsPerRow += words;
    }
  }

  List<MethodSpec> write() {
    TypeName table = ParameterizedTypeName.get(Api.TABLE, layer.type());
    MethodSpec.Builder diff = Code.override("diff").addParameter(table, "table");
    List<List<Place>> parts = Code.parts(places, PROPERTIES_PER_METHOD);
    if (parts.size() <= 1) {
      parts.forEach(part -> diff.addCode(loop(part)));
      return List.of(diff.build());
    }
    // Each part has a loop of its own: the JIT would not inline a call per row to one this long.
    List<MethodSpec> methods = new ArrayList<>();
    for (List<Place> part : parts) {
      MethodSpec method =
          Code.helper("diff" + (methods.size() + 1))
              .addParameter(table, "table")
              .addCode(loop(part))
              .build();
      diff.addStatement("$N(table)", method);
      methods.add(method);
    }
    methods.add(0, diff.build());
    return methods;
  }

  private CodeBlock loop(List<Place> part) {
    usesWords = false;
    usesObjects = false;
    usesActor = false;
    CodeBlock.Builder comparisons = CodeBlock.builder();
    for (Place place : part) {
      // A getter is the game's code and may throw, so the table calls it under guard.
      boolean behindGetter = place.property.access() instanceof Access.ByMethods;
      comparisons.add(behindGetter ? place.diff() : place.property.shape().diff(place, shapes));
    }
    CodeBlock.Builder before = CodeBlock.builder();
    CodeBlock.Builder eachRow = CodeBlock.builder();
    if (usesActor) {
      before.addStatement("$T[] actors = table.actors()", layer.type());
      eachRow.addStatement("$T actor = actors[row]", layer.type());
    }
    if (usesWords) {
      before.addStatement("int[] words = table.words()");
      eachRow.addStatement("int word = row * $L", wordsPerRow);
    }
    if (usesObjects) {
      before.addStatement("$T[] objects = table.objects()", Object.class);
      eachRow.addStatement("int object = row * $L", objectsPerRow);
    }
    return before
        .beginControlFlow("for (int row = table.first(), end = table.end(); row < end; row++)")
        .add(eachRow.build())
        .addStatement("long changed = 0")
        .add(comparisons.build())
        .beginControlFlow("if (changed != 0)")
        .addStatement(
            "table.changed(row, $Lchanged)",
            part.size() == places.size() ? "" : places.indexOf(part.get(0)) + ", ")
        .endControlFlow()
        .endControlFlow()
        .build();
  }

  private static String literal(String decimal) {
    return decimal.contains(".") ? decimal : decimal + ".0";
  }

  /** Notes which of the loop's variables a shape asks for, so that none is declared in vain. */
  private final class Place implements Cell {
    private final Property property;
    private final String offset;

    Place(Property property, int offset) {
      this.property = property;
      this.offset = offset == 0 ? "" : " + " + offset;
    }

    @Override
    public CodeBlock index() {
      return indexes.apply(property);
    }

    @Override
    public CodeBlock value() {
      usesActor = true;
      String precision = property.attributes().get(Attributes.PRECISION);
      return precision != null && property.shape() instanceof PrimitiveValue
          ? CodeBlock.of("$T.round($L, $L)", Api.TABLE, members.get(property), literal(precision))
          : members.get(property);
    }

    @Override
    public CodeBlock word() {
      usesWords = true;
      return CodeBlock.of("word$L", offset);
    }

    @Override
    public CodeBlock lastObject() {
      usesObjects = true;
      return CodeBlock.of("objects[object$L]", offset);
    }
  }
}
