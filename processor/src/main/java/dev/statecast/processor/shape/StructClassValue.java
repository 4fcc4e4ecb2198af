package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;
import java.util.List;

/**
 * A {@code Class} of a struct's family, which travels as a constant of an enum of that family.
 *
 * @param classes for each number from 1 on, an expression for its class or {@code null}
 */
public record StructClassValue(TypeName type, String name, List<Code> classes)
    implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.ENUM, name);
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () -> Code.of("$L($L)", Api.shapes(type, "classAmong"), Code.join(classes, ", ")));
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
