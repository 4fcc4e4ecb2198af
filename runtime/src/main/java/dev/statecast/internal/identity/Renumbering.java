package dev.statecast.internal.identity;

import dev.statecast.NetId;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.MapValue;
import dev.statecast.internal.value.ProtobufRows;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Copies a stored value with other NetIds in its references. */
public final class Renumbering {
  private Renumbering() {}

  /** Whether any reference in a value has a NetId that passes a test. Tests them all. */
  public static boolean refersTo(Rows value, Field field, IntPredicate test, Context context) {
    return value.refersTo(0, field, handle -> test.test(handle.netId), context);
  }

  /**
   * Goes through bytes, since a map's keys cannot change in place.
   *
   * @param netIds gives 0 for a reference that is to be null
   */
  static Rows apply(Rows value, Field field, ToIntFunction<Handle> netIds, Context context) {
    Map<Integer, Integer> numbers = new HashMap<>();
    ReferenceVisitor renumber =
        handle -> {
          numbers.put(handle.netId, netIds.applyAsInt(handle));
          return numbers.get(handle.netId) == NetId.NONE ? Verdict.CLEAR : Verdict.KEEP;
        };
    value.visitReferences(0, field, renumber, context);
    WireWriter out = new WireWriter();
    ProtobufRows.write(out, value, 0, new Field[] {field}, 0);
    Handles renumbered =
        new Handles() {
          @Override
          public @Nullable Handle ofActor(Object actor) {
            return null;
          }

          @Override
          public Handle ofNetId(int old) {
            return new Handle(numbers.getOrDefault(old, NetId.NONE), null);
          }
        };
    Rows copy = new Rows(value.layout, 1);
    ProtobufRows.read(WireReader.of(out.toByteArray()), copy, 0, context.fork(renumbered));
    copyKinds(value.object(0, field), copy.object(0, field));
    return copy;
  }

  /** The bytes do not hold them. */
  private static void copyKinds(@Nullable Object from, @Nullable Object to) {
    if (from instanceof MapValue map && to instanceof MapValue copy) {
      copy.kind = map.kind;
      for (int i = 0; i < Math.min(map.entries().size(), copy.entries().size()); i++) {
        copyKinds(map.entries().get(i), copy.entries().get(i));
      }
    } else if (from instanceof Rows rows && to instanceof Rows copy) {
      copy.kind = rows.kind;
      for (Field each : rows.layout.fields) {
        for (int row = 0; each.words == 0 && row < rows.size(); row++) {
          copyKinds(rows.object(row, each), copy.object(row, each));
        }
      }
    }
  }
}
