package dev.statecast.processor.write;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Attributes;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.shape.Api;
import dev.statecast.processor.shape.ShapeScope;
import dev.statecast.processor.shape.StructPart;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes how a record is taken apart and put together. */
final class RecordWriter {
  private RecordWriter() {}

  /** The constant of a record's shape, with its code in two lambdas. */
  static Block withLambdas(Code declaration, RecordType record, ShapeScope scope) {
    Code start =
        Code.of(
            "$L $L($T.class,",
            declaration,
            Api.shapes(record.type(), "record"),
            Api.erasure(record.type()));
    return lambdas(start, record, scope, Code.of(");"));
  }

  /** The lambdas, as arguments of the call that stands {@code before} and {@code after} them. */
  static Block lambdas(Code before, RecordType record, ShapeScope scope, Code after) {
    return new Block()
        .line("$L", before)
        .continueWith(
            new Block()
                .lambda(Code.of("(value, to)"), stores(record, scope), Code.of(","))
                .line("from -> $L$L", creation(record, scope), after));
  }

  /** The statements that copy the components of {@code value} into {@code to}. */
  static List<Code> stores(RecordType record, ShapeScope scope) {
    List<Code> stores = new ArrayList<>();
    for (RecordType.Component component : record.components()) {
      Code value = Code.of("value.$L()", component.name());
      stores.add(component.shape().store("to", stores.size(), value, scope));
    }
    return stores;
  }

  /** An expression for a new record with the values in {@code from}. */
  static Code creation(RecordType record, ShapeScope scope) {
    Map<String, Code> loads = new HashMap<>();
    for (RecordType.Component component : record.components()) {
      loads.put(component.name(), component.shape().load("from", loads.size(), scope));
    }
    Code arguments = Code.join(record.constructorOrder().stream().map(loads::get).toList(), ", ");
    return Code.of("new $T($L)", record.type(), arguments);
  }

  /** The shape of a record whose constructor or accessors generated code may not call. */
  static Block writeReflected(Code declaration, RecordType record, ShapeScope scope) {
    TypeName erased = Api.erasure(record.type());
    List<StructPart.Field> fields =
        record.components().stream()
            .map(each -> new StructPart.Field(each.name(), each.shape(), false, Attributes.NONE))
            .toList();
    Code order =
        Code.join(
            record.constructorOrder().stream().map(name -> Code.of("$S", name)).toList(), ", ");
    Code before =
        Code.of(
            "$L $L($T.class, $T.of($L), () -> ",
            declaration,
            Api.shapes(record.type(), "reflectedRecord"),
            erased,
            List.class,
            order);
    return new StructPart.Reflected(
            Code.of("$T.of($T.class)", Api.STRUCT_CLASS, erased), fields, List.of(), List.of())
        .write(before, scope, Code.of(");"));
  }
}
