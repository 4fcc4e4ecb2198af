package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;

/** One property's place in a table's row, as the loop of a replicator's diff sees it. */
public interface Cell {
  /** The property's index. */
  CodeBlock index();

  /** The actor's present value. */
  CodeBlock value();

  /** Where the last seen value of a primitive or an enum is among the words. */
  CodeBlock word();

  /** The last seen value of any other type. */
  CodeBlock lastObject();

  /** A statement that leaves the comparison to the table. */
  default CodeBlock diff() {
    return CodeBlock.of("changed |= table.diff(row, $L);\n", index());
  }

  /** Runs a statement if two expressions differ. */
  static CodeBlock ifDifferent(CodeBlock last, CodeBlock present, CodeBlock statement) {
    return CodeBlock.builder()
        .beginControlFlow("if ($L != $L)", last, present)
        .add(statement)
        .endControlFlow()
        .build();
  }
}
