package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;
import dev.statecast.processor.model.Words;
import java.util.List;
import java.util.Locale;

/**
 * A list, a set or a map.
 *
 * @param parts the element, or the key and the value
 */
public record CollectionValue(TypeName type, WireType.Kind kind, List<ValueShape> parts)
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
    String declared = ((ClassName) Api.erasure(type)).simpleName();
    boolean isOfEnum = declared.equals("EnumSet") || declared.equals("EnumMap");
    return Code.of(
        "$L($T.class, $L)",
        Api.shapes(
            type, isOfEnum ? Words.decapitalize(declared) : kind.name().toLowerCase(Locale.ROOT)),
        isOfEnum ? parts.get(0).type() : Api.erasure(type),
        shapes);
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
