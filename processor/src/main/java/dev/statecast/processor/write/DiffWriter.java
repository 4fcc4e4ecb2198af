package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.Cell;
import dev.statecast.processor.shape.PrimitiveValue;
import dev.statecast.processor.shape.ShapeScope;
import java.util.ArrayList;
import java.util.List;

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
  private final List<Place> places = new ArrayList<>();
  private int wordsPerRow;
  private int objectsPerRow;
  private boolean usesWords;
  private boolean usesObjects;
  private boolean usesSeen;
  private boolean usesActor;

  DiffWriter(MarkedClass layer, ShapeScope shapes, Members members) {
    this.layer = layer;
    this.shapes = shapes;
    this.members = members;
    for (Property property : layer.properties()) {
      int words = property.shape().wire().words();
      places.add(new Place(property, places.size(), words == 0 ? objectsPerRow++ : wordsPerRow));
      wordsPerRow += words;
    }
  }

  Block write() {
    Code table = Code.of("$T<$T> table", Api.TABLE, layer.type());
    Code header = Snippets.override("void diff($L)", table);
    List<List<Place>> parts = Snippets.parts(places, PROPERTIES_PER_METHOD);
    if (parts.isEmpty()) {
      return new Block().shortMethod(header);
    }
    Block diff = new Block().open("$L", header);
    if (parts.size() == 1) {
      return diff.add(loop(places)).close();
    }
    // Each part has a loop of its own: the JIT would not inline a call per row to one this long.
    Block loops = new Block();
    for (int i = 1; i <= parts.size(); i++) {
      diff.line("diff$L(table);", i);
      loops.gap().open("private static void diff$L($L)", i, table);
      loops.add(loop(parts.get(i - 1))).close();
    }
    return diff.close().add(loops);
  }

  private Block loop(List<Place> part) {
    usesWords = false;
    usesObjects = false;
    usesSeen = false;
    usesActor = false;
    Block comparisons = new Block();
    for (Place place : part) {
      // A getter is the game's code and may throw, so the table calls it under guard.
      boolean behindGetter = place.property.access() instanceof Access.ByMethods;
      comparisons.line(
          "$L", behindGetter ? place.diff() : place.property.shape().diff(place, shapes));
    }
    Block loop = new Block();
    Block eachRow = new Block();
    if (usesActor) {
      loop.line("$T[] actors = table.actors();", layer.type());
      eachRow.line("$T actor = actors[row];", layer.type());
    }
    if (usesWords) {
      loop.line("int[] words = table.words();");
    }
    if (usesWords && wordsPerRow > 1) {
      eachRow.line("int word = row * $L;", wordsPerRow);
    }
    if (usesObjects) {
      loop.line("$T[] objects = table.objects();", ClassName.OBJECT);
    }
    if (usesSeen) {
      loop.line("$T[] seen = table.seen();", ClassName.OBJECT);
    }
    if ((usesObjects || usesSeen) && objectsPerRow > 1) {
      eachRow.line("int object = row * $L;", objectsPerRow);
    }
    loop.open("for (int row = table.first(), end = table.end(); row < end; row++)")
        .add(eachRow)
        .line("long changed = 0;")
        .add(comparisons)
        .line(
            "if (changed != 0) table.changed(row, $Lchanged);",
            part.size() == places.size() ? "" : part.get(0).index + ", ")
        .close();
    return members.guard(loop);
  }

  private static String literal(String decimal) {
    return decimal.contains(".") ? decimal : decimal + ".0";
  }

  /** Notes which of the loop's variables a shape asks for, so that none is declared in vain. */
  private final class Place implements Cell {
    private final Property property;
    private final int index;
    private final String offset;

    Place(Property property, int index, int offset) {
      this.property = property;
      this.index = index;
      this.offset = offset == 0 ? "" : " + " + offset;
    }

    @Override
    public int index() {
      return index;
    }

    @Override
    public String name() {
      return property.name();
    }

    @Override
    public Code value() {
      usesActor = true;
      String precision = property.attributes().get(Attributes.PRECISION);
      return precision != null && property.shape() instanceof PrimitiveValue
          ? Code.of("table.kept($L, $L)", members.get(property), literal(precision))
          : members.get(property);
    }

    @Override
    public Code word() {
      usesWords = true;
      return Code.of("$L", wordsPerRow == 1 ? "row" : "word" + offset);
    }

    @Override
    public Code lastObject() {
      usesObjects = true;
      return Code.of("objects[$L]", slot());
    }

    @Override
    public Code seen() {
      usesSeen = true;
      return Code.of("seen, $L", slot());
    }

    private String slot() {
      return objectsPerRow == 1 ? "row" : "object" + offset;
    }
  }
}
