package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A struct class that each user describes for itself: a generic one, or one of another library. It
 * may contain itself, so it exists before its fields are read, and equals only itself.
 */
public final class ReflectedValue implements ValueShape {
  private final TypeName type;
  private final String name;
  private @Nullable StructPart part;

  public ReflectedValue(TypeName type, String name) {
    this.type = type;
    this.name = name;
  }

  public void define(StructPart read) {
    part = read;
  }

  @Override
  public TypeName type() {
    return type;
  }

  @Override
  public WireType wire() {
    return WireType.named(WireType.Kind.STRUCT, name);
  }

  @Override
  public Code shape(ShapeScope scope) {
    return scope.recursive(
        this,
        (declaration, inner) ->
            Objects.requireNonNull(part)
                .write(
                    Code.of(
                        "$L $L($T.class, () -> ",
                        declaration,
                        Api.shapes(type, "reflected"),
                        Api.erasure(type)),
                    inner,
                    Code.of(");")));
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
