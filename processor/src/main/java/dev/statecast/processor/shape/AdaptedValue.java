package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

/** Another library's type, which an adapter converts to the shape that travels. */
public record AdaptedValue(TypeName type, TypeName adapter, ValueShape travels)
    implements ValueShape {
  @Override
  public WireType wire() {
    return travels.wire();
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () ->
            CodeBlock.of("$T.adapted($Znew $T(), $L)", Api.SHAPES, adapter, travels.shape(scope)));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
