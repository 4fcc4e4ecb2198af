package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;
import java.util.List;

/** A sealed type, with its cases in the order of their numbers. */
public record UnionValue(TypeName type, String name, List<ValueShape> cases) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.UNION, name);
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(this, Api.SHAPE, () -> initializer(scope));
  }

  private Code initializer(ShapeScope scope) {
    return Code.of(
        "$L($L)",
        Api.shapes(type, "union"),
        Code.join(cases.stream().map(each -> each.shape(scope)).toList(), ", "));
  }
}
