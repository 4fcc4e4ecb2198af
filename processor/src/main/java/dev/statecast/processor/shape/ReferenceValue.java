package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

/** A reference to an actor, which travels as its NetId. */
public record ReferenceValue(TypeName type) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(WireType.Kind.ACTOR);
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () -> CodeBlock.of("$T.reference($Z$T.class)", Api.SHAPES, Api.erasure(type)));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public CodeBlock diff(Cell cell, ShapeScope scope) {
    return CodeBlock.of(
        "changed |= table.diffReference(row, $L, $L);\n", cell.index(), cell.value());
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
