package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A record. Its components are kept elsewhere, under its name, since it may contain itself. */
public record RecordValue(TypeName type, String name) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.STRUCT, name);
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.record(this);
  }
}
