package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import java.util.List;

/** A sealed type, with its cases in the order of their numbers. */
public record UnionValue(TypeName type, String name, List<ValueShape> cases) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.UNION, name);
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(this, Api.SHAPE, () -> initializer(scope));
  }

  private CodeBlock initializer(ShapeScope scope) {
    return CodeBlock.of(
        "$T.union($Z$L)",
        Api.SHAPES,
        cases.stream().map(each -> each.shape(scope)).collect(CodeBlock.joining(",$W")));
  }
}
