package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** An {@code Optional}. */
public record OptionalValue(TypeName type, ValueShape content) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(WireType.Kind.OPTIONAL, content.wire());
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () -> Code.of("$L($L)", Api.shapes(type, "optional"), content.shape(scope)));
  }
}
