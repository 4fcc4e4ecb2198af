package dev.statecast.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.statecast.processor.model.MarkedClass;
import dev.statecast.processor.model.Property;
import dev.statecast.processor.model.Words;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.RecordValue;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.ValueShape;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import javax.lang.model.element.Modifier;

/** The constants that hold a marked class's shapes, each after those that it is built from. */
final class ShapeConstants implements ShapeScope {
  private final ClassName holder;
  private final TextConstant description;
  private final Names names;
  private final Map<ValueShape, FieldSpec> constants = new LinkedHashMap<>();
  private final Deque<Map.Entry<ClassName, RecordValue>> unwritten = new ArrayDeque<>();
  private final List<TypeSpec> structs = new ArrayList<>();

  /** For the shapes of the properties. */
  ShapeConstants(MarkedClass marked, ClassName holder, TextConstant description) {
    this(marked, marked.properties().stream().map(Property::shape).toList(), holder, description);
  }

  ShapeConstants(
      MarkedClass marked, List<ValueShape> shapes, ClassName holder, TextConstant description) {
    this.names = Names.ofNestedClasses(marked);
    this.holder = holder;
    this.description = description;
    shapes.forEach(shape -> shape.shape(this));
    // A record's constant does not wait for its components, so a record may contain itself.
    while (!unwritten.isEmpty()) {
      Map.Entry<ClassName, RecordValue> next = unwritten.remove();
      structs.add(
          RecordWriter.write(
              next.getKey(),
              Objects.requireNonNull(marked.records().get(next.getValue().name())),
              this));
    }
  }

  @Override
  public CodeBlock constant(ValueShape shape, ClassName kind, Supplier<CodeBlock> initializer) {
    FieldSpec constant = constants.get(shape);
    if (constant == null) {
      CodeBlock value = initializer.get();
      String name = names.claim(Words.constant(Api.stem(shape.type())), "_SHAPE");
      constant =
          FieldSpec.builder(
                  ParameterizedTypeName.get(kind, shape.type()),
                  name,
                  Modifier.STATIC,
                  Modifier.FINAL)
              .initializer(value)
              .build();
      constants.put(shape, constant);
    }
    return CodeBlock.of("$N", constant);
  }

  @Override
  public CodeBlock description() {
    return description.joinedBy(", ");
  }

  @Override
  public ClassName structOf(RecordValue record) {
    ClassName name = holder.nestedClass(names.claim(Api.stem(record.type()), "Struct"));
    unwritten.add(Map.entry(name, record));
    return name;
  }

  boolean isEmpty() {
    return constants.isEmpty();
  }

  void declareIn(TypeSpec.Builder type) {
    type.addFields(constants.values()).addTypes(structs);
  }

  /** The same constants as code outside their holder names them. */
  ShapeScope fromOutside() {
    ShapeConstants inside = this;
    return new ShapeScope() {
      @Override
      public CodeBlock constant(ValueShape shape, ClassName kind, Supplier<CodeBlock> initializer) {
        return CodeBlock.of("$T.$N", holder, Objects.requireNonNull(constants.get(shape)));
      }

      @Override
      public CodeBlock description() {
        return inside.description();
      }

      @Override
      public ClassName structOf(RecordValue record) {
        return inside.structOf(record);
      }
    };
  }
}
