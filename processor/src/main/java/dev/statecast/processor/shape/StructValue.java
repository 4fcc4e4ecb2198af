package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A class marked {@code ReplicatedStruct}, whose shape is in a generated class beside it. */
public record StructValue(ClassName type, ClassName generated) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.STRUCT, type.canonicalName());
  }

  @Override
  public Code shape(ShapeScope scope) {
    // Inside a method, a variable such as "actor" would hide the package of a qualified name.
    return scope.constant(this, Api.SHAPE, () -> Code.of("$T.SHAPE", generated));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
