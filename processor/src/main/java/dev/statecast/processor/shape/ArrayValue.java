package dev.statecast.processor.shape;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** An array of objects. */
public record ArrayValue(ValueShape element) implements ValueShape {
  @Override
  public TypeName type() {
    return ArrayTypeName.of(element.type());
  }

  @Override
  public WireType wire() {
    return WireType.of(WireType.Kind.LIST, element.wire());
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () ->
            Code.of(
                "$L($T.class, $L)",
                Api.shapes(type(), "array"),
                Api.erasure(element.type()),
                element.shape(scope)));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }

  @Override
  public boolean runsGameCode() {
    return element.runsGameCode();
  }
}
