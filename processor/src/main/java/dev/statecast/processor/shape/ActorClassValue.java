package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A {@code Class}, which travels as the number of one of the schema's classes within its bound. */
public record ActorClassValue(TypeName type, ClassName bound) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.ENUM, Declaration.classesWithin(bound.canonicalName()));
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this, Api.SHAPE, () -> Code.of("$L($T.class)", Api.shapes(type, "classWithin"), bound));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
