package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** An enum, which a table keeps as its constant's number. */
public record EnumValue(ClassName type) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.ENUM, type.canonicalName());
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.ENUM_SHAPE,
        () ->
            Code.of(
                "$L($T.class, $S, $L)",
                Api.shapes(type, "enumeration"),
                type,
                type.canonicalName(),
                scope.description()));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public Code diff(Cell cell, ShapeScope scope) {
    return cell.diffUnlessSame(
        Code.of("words[$L]", cell.word()), Code.of("$L.number($L)", shape(scope), cell.value()));
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
