package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.code.SourceClass;
import dev.statecast.processor.model.Holders;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Summary;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.PrimitiveValue;
import dev.statecast.processor.shape.ReferenceValue;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayList;
import java.util.List;

/** Writes a layer's {@code XState}: its message, and what other modules know of the layer. */
final class StateWriter {
  private StateWriter() {}

  /** {@code structs} are all the struct classes that the layer reaches. */
  static SourceClass write(MarkedClass layer, TextConstant description, List<Summary> structs) {
    Summary summary = layer.summary();
    ClassName name = summary.generated();
    SourceClass source =
        Snippets.classFor(layer, name, "The properties that $L declares, each present or absent.")
            .supertype("extends $T", Api.STATE);
    Block body = source.body();
    body.shortMethod(
        Code.of("public $L()", name.simpleName()),
        Code.of("super($T.get())", summary.replicator()));

    List<Summary> reached = new ArrayList<>(structs);
    reached.add(summary);
    Holders holders = Holders.ofActors(reached);
    Names stems = new Names("Class", "Field");
    for (int index = 0; index < layer.properties().size(); index++) {
      Property property = layer.properties().get(index);
      Accessors accessors =
          new Accessors(body, name, stems.claim(Words.capitalize(property.name())), index);
      accessors.add(property.shape(), holders.mayHold(property.shape().wire()));
    }
    body.gap().add(TextConstant.summary(summary, description));
    return source;
  }

  /** The three methods of one property. They leave javac no type to infer and no overload. */
  private record Accessors(Block body, ClassName state, String stem, int index) {
    void add(ValueShape shape, boolean holdsActor) {
      body.gap()
          .shortMethod(Code.of("public boolean has$L()", stem), Code.of("return has($L)", index));
      TypeName type = shape.type();
      if (shape instanceof PrimitiveValue primitive) {
        getter(
            type, Code.of(""), primitive.narrow(Code.of("get$L($L)", primitive.storedAs(), index)));
        setter(Code.of("$T value", type), Code.of("set$L($L, value)", primitive.storedAs(), index));
      } else if (shape instanceof ReferenceValue) {
        getter(TypeName.INT, Code.of(""), Code.of("getNetId($L)", index));
        setter(Code.of("int netId"), Code.of("setNetId($L, netId)", index));
      } else if (holdsActor) {
        Code references = Code.of("$T references", Api.REFERENCES);
        getter(type, references, Code.of("this.<$T>getWith($L, references)", type, index));
        setter(
            Code.of("$T value, $L", type, references),
            Code.of("setWith($L, value, references)", index));
      } else {
        getter(type, Code.of(""), Code.of("this.<$T>get($L)", type, index));
        setter(Code.of("$T value", type), Code.of("set($L, value)", index));
      }
    }

    private void getter(TypeName type, Code parameters, Code value) {
      body.shortMethod(
          Code.of("public $T get$L($L)", type, stem, parameters), Code.of("return $L", value));
    }

    private void setter(Code parameters, Code store) {
      body.shortMethod(
          Code.of("public $T set$L($L)", state, stem, parameters), store, Code.of("return this"));
    }
  }
}
