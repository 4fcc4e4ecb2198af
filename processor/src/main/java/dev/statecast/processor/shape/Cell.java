package dev.statecast.processor.shape;

import dev.statecast.processor.code.Code;

/** One property's place in a table's row, as the loop of a replicator's diff sees it. */
public interface Cell {
  /** The property's index. */
  int index();

  /** The property's name. */
  String name();

  /** The actor's present value. */
  Code value();

  /** Where the last seen value of a primitive or an enum is among the words. */
  Code word();

  /** The last seen value of any other type. */
  Code lastObject();

  /** The array of what has been seen of other types, and its place in that, as two arguments. */
  Code seen();

  /** A statement that leaves the comparison to a shape. */
  default Code diffBy(Code shape) {
    return Code.of("changed |= $L.diff(table, row, $L, $L, $L);", shape, index(), seen(), value());
  }

  /** A statement that leaves the comparison to the table. */
  default Code diff() {
    return Code.of("changed |= table.diff(row, $L); // $L", index(), name());
  }

  /** A statement that leaves the comparison to the table if two expressions differ. */
  default Code diffUnlessSame(Code last, Code present) {
    return Code.of("changed |= $L == $L ? 0 : table.diff(row, $L);", last, present, index());
  }
}
