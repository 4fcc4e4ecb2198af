package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A reference to an actor, which travels as its NetId. */
public record ReferenceValue(TypeName type) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(WireType.Kind.ACTOR);
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () -> Code.of("$L($T.class)", Api.shapes(type, "reference"), Api.erasure(type)));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public Code diff(Cell cell, ShapeScope scope) {
    return Code.of("changed |= table.diffReference(row, $L, $L);", cell.index(), cell.value());
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
