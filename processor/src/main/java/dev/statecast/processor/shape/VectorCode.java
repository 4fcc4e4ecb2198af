package dev.statecast.processor.shape;

import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import java.util.List;
import java.util.function.IntFunction;

/** The comparison of a vector: a record or a struct class whose fields are all primitives. */
public final class VectorCode {
  private VectorCode() {}

  /** Whether fields of these shapes make a vector. Each needs one bit of a long. */
  public static boolean fits(List<ValueShape> fields) {
    return !fields.isEmpty()
        && fields.size() <= Long.SIZE
        && fields.stream().allMatch(PrimitiveValue.class::isInstance);
  }

  /**
   * The lines of an expression that compares the fields with the variable {@code words}, with other
   * code before and after.
   *
   * @param values gives the expression for the field with an index
   */
  public static Block diff(
      String before, List<ValueShape> fields, IntFunction<Code> values, String after) {
    Block first = new Block();
    Block rest = new Block();
    for (int index = 0, word = 0; index < fields.size(); index++) {
      PrimitiveValue field = (PrimitiveValue) fields.get(index);
      (index == 0 ? first : rest)
          .line(
              "$L $T.diff$L(words, $L, $L, $L)$L",
              index == 0 ? before : "|",
              Api.TABLE,
              field.storedAs(),
              word,
              index,
              values.apply(index),
              index == fields.size() - 1 ? after : "");
      word += field.wire().words();
    }
    return first.continueWith(rest);
  }
}
