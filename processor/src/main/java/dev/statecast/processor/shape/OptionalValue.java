package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

/** An {@code Optional}. */
public record OptionalValue(TypeName type, ValueShape content) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(WireType.Kind.OPTIONAL, content.wire());
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(
        this, Api.SHAPE, () -> CodeBlock.of("$T.optional($Z$L)", Api.SHAPES, content.shape(scope)));
  }
}
