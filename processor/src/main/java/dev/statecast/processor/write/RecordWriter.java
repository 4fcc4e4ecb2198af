package dev.statecast.processor.write;

import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.RecordType;
import dev.statecast.processor.shape.ShapeScope;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Writes the two lambdas that take a record apart and put it together. */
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
}
