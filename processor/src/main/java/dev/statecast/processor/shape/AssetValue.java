package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/**
 * An object that both sides have, which travels as its id.
 *
 * @param listed the class that the schema lists: the type's own, or a supertype
 */
public record AssetValue(TypeName type, ClassName listed) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(WireType.Kind.STRING);
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () ->
            Code.of(
                "$L($T.class, $T.class)", Api.shapes(type, "asset"), listed, Api.erasure(type)));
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
