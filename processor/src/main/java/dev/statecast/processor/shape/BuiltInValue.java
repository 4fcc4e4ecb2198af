package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A type for which the runtime's {@code Shapes} has a constant, such as {@code UUID}. */
public record BuiltInValue(TypeName type, WireType wire, String constant, boolean updatesInPlace)
    implements ValueShape {
  @Override
  public Code shape(ShapeScope scope) {
    return Code.of("$T.$L", Api.SHAPES, constant);
  }

  /** Of these types, only a BitSet may be of a subclass. */
  @Override
  public boolean runsGameCode() {
    return constant.equals("BIT_SET");
  }
}
