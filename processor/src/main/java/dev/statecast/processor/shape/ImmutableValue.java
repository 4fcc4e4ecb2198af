package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import java.util.Locale;

/** A string or a box: while a field holds the same object, it holds the same value. */
public record ImmutableValue(TypeName type, WireType wire) implements ValueShape {
  @Override
  public CodeBlock shape(ShapeScope scope) {
    return CodeBlock.of("$T.$L", Api.SHAPES, Api.stem(type).toUpperCase(Locale.ROOT));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public CodeBlock diff(Cell cell, ShapeScope scope) {
    return Cell.ifDifferent(cell.lastObject(), cell.value(), cell.diff());
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
