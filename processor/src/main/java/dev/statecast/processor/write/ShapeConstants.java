package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.PrivateClasses;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.OuterValue;
import dev.statecast.processor.shape.RecordValue;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.StructValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The constants that hold a marked class's shapes, each after those that it is built from. */
final class ShapeConstants implements ShapeScope {
  /** Defines a record's constant, given its declaration up to the {@code =}. */
  interface RecordConstant {
    Block define(Code declaration, RecordType record, ShapeScope scope);
  }

  private static final class Constant {
    final String name;
    final int position;
    Block definition = new Block();

    Constant(String name, int position) {
      this.name = name;
      this.position = position;
    }
  }

  private final MarkedClass marked;
  private final ClassName holder;
  private final Code description;
  private final Names names;
  private final RecordConstant records;
  private final Map<ValueShape, Constant> constants = new LinkedHashMap<>();

  /** The definitions of recursive shapes, which wait until the constants around them are named. */
  private final Deque<Runnable> unwritten = new ArrayDeque<>();

  /** {@code names} are those of all the holder's constants. */
  ShapeConstants(MarkedClass marked, ClassName holder, Code description, Names names) {
    this(marked, holder, description, names, RecordWriter::withLambdas);
  }

  ShapeConstants(
      MarkedClass marked, ClassName holder, Code description, Names names, RecordConstant records) {
    this.records = records;
    this.marked = marked;
    this.holder = holder;
    this.description = description;
    this.names = names;
  }

  @Override
  public Code constant(ValueShape shape, ClassName kind, Supplier<Code> initializer) {
    Constant constant = constants.get(shape);
    if (constant == null) {
      Code value = initializer.get();
      constant = declare(shape);
      constant.definition.line("$L $L;", declaration(shape, kind, constant), value);
    }
    return Code.of("$L", constant.name);
  }

  @Override
  public Code recursive(ValueShape shape, BiFunction<Code, ShapeScope, Block> definition) {
    if (!constants.containsKey(shape)) {
      Constant constant = declare(shape);
      Code declaration = declaration(shape, Api.SHAPE, constant);
      unwritten.add(
          () -> constant.definition = definition.apply(declaration, seenFrom(constant.position)));
    }
    return Code.of("$L", named(shape).name);
  }

  @Override
  public Code record(RecordValue record) {
    RecordType components = Objects.requireNonNull(marked.records().get(record.name()));
    PrivateClasses hidden = marked.privateClasses();
    if (hidden.areIn(record.type())
        || components.components().stream().anyMatch(each -> hidden.areIn(each.shape().type()))) {
      return recursive(
          record,
          (declaration, scope) -> RecordWriter.writeReflected(declaration, components, scope));
    }
    return recursive(
        record, (declaration, scope) -> records.define(declaration, components, scope));
  }

  @Override
  public Code description() {
    return description;
  }

  /** The declarations of all that have been asked for. */
  Block fields() {
    while (!unwritten.isEmpty()) {
      unwritten.remove().run();
    }
    Block fields = new Block();
    constants.values().forEach(constant -> fields.add(constant.definition));
    return fields;
  }

  /** Whether initializing the constants initializes the generated class of a struct. */
  boolean reachesStruct() {
    fields();
    return constants.keySet().stream()
        .anyMatch(shape -> shape instanceof StructValue || shape instanceof OuterValue);
  }

  /** The same constants as code outside their holder names them. */
  ShapeScope fromOutside() {
    return seenFrom(0);
  }

  /** Java lets an initializer name only the fields above it by their simple names. */
  private ShapeScope seenFrom(int position) {
    ShapeConstants all = this;
    return new ShapeScope() {
      @Override
      public Code constant(ValueShape shape, ClassName kind, Supplier<Code> initializer) {
        // Its initializer is to name its parts as the holder does.
        return seen(shape, shape.shape(all));
      }

      @Override
      public Code recursive(ValueShape shape, BiFunction<Code, ShapeScope, Block> definition) {
        return seen(shape, all.recursive(shape, definition));
      }

      @Override
      public Code record(RecordValue record) {
        return seen(record, all.record(record));
      }

      @Override
      public Code description() {
        return description;
      }

      private Code seen(ValueShape shape, Code simple) {
        return named(shape).position < position ? simple : Code.of("$T.$L", holder, simple);
      }
    };
  }

  private Constant declare(ValueShape shape) {
    String stem = Words.constant(Api.stem(shape.type()));
    // A long text goes on in DESCRIPTION_2, USES_2 and so on.
    boolean likeText = stem.startsWith(Summary.DESCRIPTION) || stem.startsWith(Summary.USES);
    Constant constant = new Constant(names.claim(stem, likeText ? "_SHAPE" : ""), constants.size());
    constants.put(shape, constant);
    return constant;
  }

  private Constant named(ValueShape shape) {
    return Objects.requireNonNull(constants.get(shape));
  }

  private static Code declaration(ValueShape shape, ClassName kind, Constant constant) {
    return Code.of("private static final $T<$T> $L =", kind, shape.type(), constant.name);
  }
}
