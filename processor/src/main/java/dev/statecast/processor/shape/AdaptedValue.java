package dev.statecast.processor.shape;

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
    return scope.constant(
        this,
        Api.SHAPE,
        () -> Code.of("$T.adapted(new $T(), $L)", Api.SHAPES, adapter, travels.shape(scope)));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
