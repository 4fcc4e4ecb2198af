package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A list, a set or a map.
 *
 * @param factory a supplier of empty instances, or null if the runtime can choose their class
 * @param parts the element, or the key and the value
 */
public record CollectionValue(
    TypeName type, WireType.Kind kind, @Nullable Code factory, List<ValueShape> parts)
    implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(kind, parts.stream().map(ValueShape::wire).toArray(WireType[]::new));
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(this, Api.SHAPE, () -> initializer(scope));
  }

  private Code initializer(ShapeScope scope) {
    Code shapes = Code.join(parts.stream().map(part -> part.shape(scope)).toList(), ", ");
    return Code.of(
        "$T.$L($T.class, $L$L)",
        Api.SHAPES,
        kind.name().toLowerCase(Locale.ROOT),
        Api.erasure(type),
        factory == null ? "" : Code.of("$L, ", factory),
        shapes);
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
