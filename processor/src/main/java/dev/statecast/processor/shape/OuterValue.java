package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/**
 * The outer instance of a struct's inner class. Generated code need not be able to name its class.
 *
 * @param outerClass an expression for the runtime's {@code StructClass} of it
 * @param family the shape of that class, or of the marked struct above it
 */
public record OuterValue(Code outerClass, ValueShape family) implements ValueShape {
  @Override
  public TypeName type() {
    return ClassName.OBJECT;
  }

  @Override
  public WireType wire() {
    return family.wire();
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this, Api.SHAPE, () -> Code.of("$T.outer($L, $L)", Api.SHAPES, outerClass, held(scope)));
  }

  /** A marked struct's shape gets no constant of its own, whose type would name the struct. */
  private Code held(ShapeScope scope) {
    return family instanceof StructValue marked
        ? Code.of("$T.SHAPE", marked.generated())
        : family.shape(scope);
  }
}
