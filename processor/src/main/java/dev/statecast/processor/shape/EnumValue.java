package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.statecast.internal.schema.WireType;

/** An enum, which a table keeps as its constant's number. */
public record EnumValue(ClassName type) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.ENUM, type.canonicalName());
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.ENUM_SHAPE,
        () ->
            CodeBlock.of(
                "$T.enumeration($Z$T.class,$W$S,$W$L)",
                Api.SHAPES,
                type,
                type.canonicalName(),
                scope.description()));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public CodeBlock diff(Cell cell, ShapeScope scope) {
    return Cell.ifDifferent(
        CodeBlock.of("words[$L]", cell.word()),
        CodeBlock.of("$L.number($L)", shape(scope), cell.value()),
        cell.diff());
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
