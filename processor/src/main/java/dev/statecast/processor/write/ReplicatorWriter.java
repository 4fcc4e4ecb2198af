package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.Access;
import dev.statecast.processor.model.Call;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.PrimitiveValue;
import dev.statecast.processor.shape.StructValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.PrimitiveIterator;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Writes a layer's {@code XReplicator}. */
final class ReplicatorWriter {
  /** Keeps a switch well below the size at which the JIT gives up on a method. */
  private static final int CASES_PER_METHOD = 64;

  /** With fewer properties, the inherited {@code writeEach} is as fast. */
  private static final int MIN_FOR_OWN_LOOP = 3;

  private static final ClassName INDEXES = ClassName.get(PrimitiveIterator.OfInt.class);

  private final MarkedClass layer;
  private final List<Property> properties;
  private final ClassName name;
  private final ClassName state;
  private final Code descriptions;
  private final SourceClass source;
  private final RecordMethods records;
  private final ShapeConstants shapes;
  private final Members members;

  /** {@code structs} are all the struct classes that the layer reaches. */
  ReplicatorWriter(
      MarkedClass layer, TextConstant description, List<Summary> structs, PrivateAccess access) {
    this.layer = layer;
    this.properties = layer.properties();
    this.name = layer.summary().replicator();
    this.state = layer.summary().generated();
    this.descriptions = description.with(state, structs);
    this.source =
        Snippets.classFor(layer, name, "Compares and copies the properties that $L declares.")
            .supertype("extends $T<$T, $T>", Api.REPLICATOR, layer.type(), state);
    Names constants = Names.ofConstants();
    this.records = new RecordMethods(source, properties);
    this.shapes = new ShapeConstants(layer, name, description.in(state), constants, records);
    this.members = new Members(layer, source, access, "actor", constants);
  }

  SourceClass write() {
    Block useShapes = useShapes();
    Block methods = new Block().add(constructor()).gap().add(Snippets.instanceGetter(name));
    methods.shortMethod(
        Snippets.override("$T newState()", state), Code.of("return new $T()", state));
    methods.add(Snippets.constructors(layer));
    methods.add(runsGameCode());
    methods.gap().add(new DiffWriter(layer, shapes, members).write());

    List<Integer> all = IntStream.range(0, properties.size()).boxed().toList();
    Code actor = Code.of("$T actor", layer.type());
    methods.add(
        dispatch(
            "read",
            Code.of("$L, int property, $T to", actor, Api.FIELDS),
            "actor, property, to",
            all,
            this::read));
    methods.add(
        dispatch(
            "write",
            Code.of("$T from, int property, $L", Api.FIELDS, actor),
            "from, property, actor",
            all,
            index -> members.write(properties.get(index), index, shapes)));
    if (properties.size() >= MIN_FOR_OWN_LOOP) {
      methods.shortMethod(
          Snippets.override(
              "void writeEach($T from, $T properties, $L)", Api.FIELDS, INDEXES, actor),
          Code.of("while (properties.hasNext()) write(from, properties.nextInt(), actor)"));
    }
    methods.add(hasSetter());
    methods.add(
        onChange(all.stream().filter(index -> properties.get(index).onChange() != null).toList()));

    source
        .body()
        .add(Snippets.preamble(layer, name))
        .line("private static final $T INSTANCE = new $T();", name, name)
        .add(members.fields())
        .add(shapes.fields())
        .add(useShapes)
        .gap()
        .add(methods)
        .add(records.write());
    return source;
  }

  private Block constructor() {
    Summary summary = layer.summary();
    return new Block()
        .shortMethod(
            Code.of("private $L()", name.simpleName()),
            Code.of(
                "super($T.class, $S, $L)",
                summary.source(),
                summary.declaration().name(),
                descriptions));
  }

  private Block useShapes() {
    List<Code> all = new ArrayList<>();
    for (Property property : properties) {
      if (!(property.shape() instanceof PrimitiveValue)) {
        all.add(property.shape().shape(shapes));
      }
    }
    return all.isEmpty()
        ? new Block()
        : new Block()
            .shortMethod(
                Code.of("static"), Code.of("INSTANCE.useShapes($L)", Code.join(all, ", ")));
  }

  /** A marked struct answers for itself, since it may be compiled again without this class. */
  private Block runsGameCode() {
    Set<Code> structs = new LinkedHashSet<>();
    for (Property property : properties) {
      ValueShape shape = property.shape();
      if (property.access() instanceof Access.ByMethods
          || (shape.runsGameCode() && !(shape instanceof StructValue))) {
        return new Block();
      } else if (shape instanceof StructValue) {
        structs.add(Code.of("$L.runsGameCode()", shape.shape(shapes)));
      }
    }
    return new Block()
        .shortMethod(
            Snippets.override("boolean runsGameCode()"),
            Code.of(
                "return $L",
                structs.isEmpty() ? "false" : Code.join(List.copyOf(structs), " || ")));
  }

  private Code read(int index) {
    Property property = properties.get(index);
    return property.shape().store("to", index, members.get(property), shapes);
  }

  private Block hasSetter() {
    List<String> tests =
        IntStream.range(0, properties.size())
            .filter(index -> properties.get(index).access() instanceof Access.ByMethods)
            .filter(index -> hasParts(properties.get(index)))
            .mapToObj(index -> "property == " + index)
            .toList();
    return tests.isEmpty()
        ? new Block()
        : new Block()
            .shortMethod(
                Snippets.override("boolean hasSetter(int property)"),
                Code.of("return $L", Code.join(tests, " || ")));
  }

  private static boolean hasParts(Property property) {
    return switch (property.shape().wire().kind()) {
      case STRUCT, UNION, OPTIONAL, LIST, SET, MAP -> true;
      default -> false;
    };
  }

  private Block onChange(List<Integer> watched) {
    if (watched.isEmpty()) {
      return new Block();
    }
    Code test = Code.join(watched.stream().map(index -> "property == " + index).toList(), " || ");
    return new Block()
        .gap()
        .shortMethod(
            Snippets.override("boolean hasOnChange(int property)"), Code.of("return $L", test))
        .add(
            dispatch(
                "onChange",
                Code.of("$T actor, int property, $T previous", layer.type(), Api.FIELDS),
                "actor, property, previous",
                watched,
                this::callOnChange));
  }

  private Code callOnChange(int index) {
    Property property = properties.get(index);
    Call method = Objects.requireNonNull(property.onChange());
    if (method.parameters().isEmpty()) {
      return members.call(method, TypeName.VOID, List.of(), List.of());
    }
    return members.call(
        method,
        TypeName.VOID,
        List.of(property.shape().type()),
        List.of(property.shape().load("previous", index, shapes)));
  }

  /**
   * A method that is called for each of these properties. A long one goes on in further methods.
   */
  private Block dispatch(
      String method,
      Code parameters,
      String arguments,
      List<Integer> indexes,
      IntFunction<Code> action) {
    Code header = Snippets.override("void $L($L)", method, parameters);
    Block methods = new Block();
    if (indexes.isEmpty()) {
      return methods.shortMethod(header);
    } else if (indexes.size() == 1) {
      Block only = new Block().line("$L;", action.apply(indexes.get(0)));
      return methods.gap().open("$L", header).add(members.guard(only)).close();
    }
    List<List<Integer>> parts = Snippets.parts(indexes, CASES_PER_METHOD);
    for (int part = 1; part <= parts.size(); part++) {
      Block cases = new Block().open("switch (property)");
      for (int index : parts.get(part - 1)) {
        cases.line("case $L -> $L;", index, action.apply(index));
      }
      String next = method + (part + 1);
      if (part < parts.size()) {
        cases.line("default -> $L($L);", next, arguments);
      }
      methods.gap().open("$L", header).add(members.guard(cases.close())).close();
      header = Code.of("private static void $L($L)", next, parameters);
    }
    return methods;
  }
}
