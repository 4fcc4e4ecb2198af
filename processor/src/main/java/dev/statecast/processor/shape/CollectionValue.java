package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import java.util.List;
import java.util.Locale;

/**
 * A list, a set or a map.
 *
 * @param factory a supplier of empty instances
 * @param parts the element, or the key and the value
 */
public record CollectionValue(
    TypeName type, WireType.Kind kind, CodeBlock factory, List<ValueShape> parts)
    implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(kind, parts.stream().map(ValueShape::wire).toArray(WireType[]::new));
  }

  @Override
  public CodeBlock shape(ShapeScope scope) {
    return scope.constant(this, Api.SHAPE, () -> initializer(scope));
  }

  private CodeBlock initializer(ShapeScope scope) {
    CodeBlock shapes =
        parts.stream().map(part -> part.shape(scope)).collect(CodeBlock.joining(", "));
    return CodeBlock.of(
        "$T.$L($Z$T.class, $L,$W$L)",
        Api.SHAPES,
        kind.name().toLowerCase(Locale.ROOT),
        Api.erasure(type),
        factory,
        shapes);
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
