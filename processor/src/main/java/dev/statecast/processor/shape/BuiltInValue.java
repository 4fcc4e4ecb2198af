package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

/** A type for which the runtime's {@code Shapes} has a constant, such as {@code UUID}. */
public record BuiltInValue(TypeName type, WireType wire, String constant, boolean updatesInPlace)
    implements ValueShape {
  @Override
  public CodeBlock shape(ShapeScope scope) {
    return CodeBlock.of("$T.$L", Api.SHAPES, constant);
  }

  /** Of these types, only a BitSet may be of a subclass. */
  @Override
  public boolean runsGameCode() {
    return constant.equals("BIT_SET");
  }
}
