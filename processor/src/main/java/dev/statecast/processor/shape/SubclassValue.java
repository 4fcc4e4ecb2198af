package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** An unmarked subclass of a struct, which travels as a value of its marked superclass's type. */
public record SubclassValue(TypeName type, ValueShape marked) implements ValueShape {
  @Override
  public WireType wire() {
    return marked.wire();
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.constant(
        this,
        Api.SHAPE,
        () ->
            Code.of(
                "$L($T.class, $L)",
                Api.shapes(type, "subclass"),
                Api.erasure(type),
                marked.shape(scope)));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
