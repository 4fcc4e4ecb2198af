package dev.statecast.processor.shape;

import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** Another library's type, which an adapter converts to the shape that travels. */
public record AdaptedValue(TypeName type, TypeName adapter, ValueShape travels)
    implements ValueShape {
  @Override
  public WireType wire() {
    return travels.wire();
  }

  @Override
  public Code shape(ShapeScope scope) {
    // Its type arguments may be private classes.
    Code made =
        adapter instanceof ParameterizedTypeName generic
            ? Code.of("new $T<>()", generic.rawType())
            : Code.of("new $T()", adapter);
    return scope.constant(
        this,
        Api.SHAPE,
        () -> Code.of("$L($L, $L)", Api.shapes(type, "adapted"), made, travels.shape(scope)));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
