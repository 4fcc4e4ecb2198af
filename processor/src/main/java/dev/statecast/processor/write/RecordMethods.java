package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.AdaptedValue;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.ValueShape;
import dev.statecast.processor.shape.VectorCode;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * Writes a replicator's methods for the records in its properties. Lambdas would be shorter, but
 * javac takes several times as long over them, and each makes it walk the whole class twice more.
 */
final class RecordMethods implements ShapeConstants.RecordConstant {
  private final SourceClass replicator;
  private final Names stems = new Names("Record", "State");
  private final Block methods = new Block();
  private final SortedMap<Integer, Code> reads = new TreeMap<>();
  private final SortedMap<Integer, Code> creations = new TreeMap<>();
  private final SortedMap<Integer, Code> diffs = new TreeMap<>();

  /** A record inside another value is known by its identity, and needs no method for a diff. */
  private final List<TypeName> ofProperties;

  RecordMethods(SourceClass replicator, List<Property> properties) {
    ofProperties =
        properties.stream()
            .map(Property::shape)
            .map(shape -> shape instanceof AdaptedValue adapted ? adapted.travels() : shape)
            .map(ValueShape::type)
            .toList();
    this.replicator = replicator;
  }

  @Override
  public Block define(Code declaration, RecordType record, ShapeScope scope) {
    TypeName type = record.type();
    TypeName erasure = Api.erasure(type);
    if (!(type instanceof ClassName)) {
      replicator.suppress("unchecked");
    }
    String stem = stems.claim(Words.capitalize(Api.stem(type)));
    int index = reads.size();
    reads.put(index, Code.of("read$L(($T) value, to)", stem, type));
    creations.put(index, Code.of("new$L(from)", stem));
    methods
        .gap()
        .shortMethod(
            Code.of("private static void read$L($T value, $T to)", stem, type, Api.FIELDS),
            RecordWriter.stores(record, scope).toArray(Code[]::new))
        .gap()
        .shortMethod(
            Code.of("private static $T new$L($T from)", type, stem, Api.FIELDS),
            Code.of("return $L", RecordWriter.creation(record, scope)));
    List<RecordType.Component> components = record.components();
    List<ValueShape> fields = components.stream().map(RecordType.Component::shape).toList();
    boolean isVector = ofProperties.contains(type) && VectorCode.fits(fields);
    if (isVector) {
      diffs.put(index, Code.of("diff$L(($T) value, words)", stem, type));
      methods
          .gap()
          .open("private static long diff$L($T value, int[] words)", stem, type)
          .add(
              VectorCode.diff(
                  "return", fields, i -> Code.of("value.$L()", components.get(i).name()), ";"))
          .close();
    }
    return new Block()
        .line(
            "$L $L($T.class, INSTANCE, $L);",
            declaration,
            Api.shapes(type, isVector ? "vectorOf" : "recordOf"),
            erasure,
            index);
  }

  /** The methods of all the records that have been defined. */
  Block write() {
    if (reads.isEmpty()) {
      return new Block();
    }
    Code read =
        Snippets.override(
            "void readRecord(int record, $T value, $T to)", ClassName.OBJECT, Api.FIELDS);
    Code create =
        Snippets.override("$T newRecord(int record, $T from)", ClassName.OBJECT, Api.FIELDS);
    Code diff =
        Snippets.override("long diffRecord(int record, $T value, int[] words)", ClassName.OBJECT);
    return new Block()
        .gap()
        .add(dispatch(read, "", reads))
        .gap()
        .add(dispatch(create, "return ", creations))
        .gap()
        .add(diffs.isEmpty() ? new Block() : dispatch(diff, "return ", diffs))
        .add(methods);
  }

  private static Block dispatch(Code header, String start, SortedMap<Integer, Code> calls) {
    int last = calls.lastKey();
    Code lastCall = Objects.requireNonNull(calls.get(last));
    if (calls.size() == 1) {
      return new Block().shortMethod(header, Code.of("$L$L", start, lastCall));
    }
    Block method = new Block().open("$L", header).open("$Lswitch (record)", start);
    calls.headMap(last).forEach((index, call) -> method.line("case $L -> $L;", index, call));
    return method.line("default -> $L;", lastCall).close(start.isEmpty() ? "" : ";").close();
  }
}
