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

  /** The lambdas, as arguments of the call that stands {@code before} and {@code after} them. */
  static Block write(Code before, RecordType record, ShapeScope scope, Code after) {
    List<Code> stores = new ArrayList<>();
    Map<String, Code> loads = new HashMap<>();
    for (RecordType.Component component : record.components()) {
      int index = loads.size();
      Code value = Code.of("value.$L()", component.name());
      stores.add(component.shape().store("to", index, value, scope));
      loads.put(component.name(), component.shape().load("from", index, scope));
    }
    Code arguments = Code.join(record.constructorOrder().stream().map(loads::get).toList(), ", ");
    return new Block()
        .line("$L", before)
        .continueWith(
            new Block()
                .lambda(Code.of("(value, to)"), stores, Code.of(","))
                .line("from -> new $T($L)$L", record.type(), arguments, after));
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
            "$L $T.reflectedRecord($T.class, $T.of($L), () -> ",
            declaration,
            Api.SHAPES,
            erased,
            List.class,
            order);
    return new StructPart.Reflected(
            Code.of("$T.of($T.class)", Api.STRUCT_CLASS, erased), fields, List.of(), List.of())
        .write(before, scope, Code.of(");"));
  }
}
