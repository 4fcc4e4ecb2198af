package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

/** A record. Its components are kept elsewhere, under its name, since it may contain itself. */
public record RecordValue(TypeName type, String name) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.STRUCT, name);
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () ->
            CodeBlock.of(
                "$T.record($Z$T.class,$Wnew $T())",
                Api.SHAPES,
                Api.erasure(type),
                scope.structOf(this)));
  }
}
