package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import java.util.ArrayList;
import java.util.List;

/**
 * Writes a replicator's methods for the records in its properties. Lambdas would be shorter, but
 * javac takes several times as long over them, and each makes it walk the whole class twice more.
 */
final class RecordMethods implements ShapeConstants.RecordConstant {
  private final SourceClass replicator;
  private final Names stems = new Names("Record", "State");
  private final Block methods = new Block();
  private final List<Code> reads = new ArrayList<>();
  private final List<Code> creations = new ArrayList<>();

  RecordMethods(SourceClass replicator) {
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
    reads.add(Code.of("read$L(($T) value, to)", stem, type));
    creations.add(Code.of("new$L(from)", stem));
    methods
        .gap()
        .shortMethod(
            Code.of("private static void read$L($T value, $T to)", stem, type, Api.FIELDS),
            RecordWriter.stores(record, scope).toArray(Code[]::new))
        .gap()
        .shortMethod(
            Code.of("private static $T new$L($T from)", type, stem, Api.FIELDS),
            Code.of("return $L", RecordWriter.creation(record, scope)));
    return new Block()
        .line(
            "$L $L($T.class, INSTANCE, $L);",
            declaration,
            Api.shapes(type, "recordOf"),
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
    return new Block()
        .gap()
        .add(dispatch(read, "", reads))
        .gap()
        .add(dispatch(create, "return ", creations))
        .add(methods);
  }

  private static Block dispatch(Code header, String start, List<Code> calls) {
    int last = calls.size() - 1;
    if (last == 0) {
      return new Block().shortMethod(header, Code.of("$L$L", start, calls.get(0)));
    }
    Block method = new Block().open("$L", header).open("$Lswitch (record)", start);
    for (int index = 0; index < last; index++) {
      method.line("case $L -> $L;", index, calls.get(index));
    }
    return method.line("default -> $L;", calls.get(last)).close(start.isEmpty() ? "" : ";").close();
  }
}
