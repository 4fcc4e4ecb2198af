package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Block;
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
  private StructPart.@Nullable Reflected part;
  private boolean isVector;

  public ReflectedValue(TypeName type, String name) {
    this.type = type;
    this.name = name;
  }

  /** {@code isVisible} says whether generated code may read every field by name. */
  public void define(StructPart.Reflected read, boolean isVisible) {
    part = read;
    isVector = isVisible && VectorCode.fits(read.shapes());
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
    return scope.recursive(this, this::definition);
  }

  private Block definition(Code declaration, ShapeScope scope) {
    StructPart.Reflected own = Objects.requireNonNull(part);
    Code start =
        Code.of(
            "$L $L($T.class,",
            declaration,
            Api.shapes(type, isVector ? "vector" : "reflected"),
            Api.erasure(type));
    if (!isVector) {
      return own.write(Code.of("$L () -> ", start), scope, Code.of(");"));
    }
    Block arguments =
        VectorCode.diff(
                "(value, words) ->",
                own.shapes(),
                index -> Code.of("value.$L", own.fields().get(index).name()),
                ",")
            .add(own.write(Code.of("() -> "), scope, Code.of(");")));
    return new Block().line("$L", start).continueWith(arguments);
  }

  @Override
  public boolean runsGameCode() {
    // Looking no deeper than primitives ends at a struct that contains itself.
    return part == null || !part.subclasses().isEmpty() || !VectorCode.fits(part.shapes());
  }

  @Override
  public boolean updatesInPlace() {
    return true;
  }
}
