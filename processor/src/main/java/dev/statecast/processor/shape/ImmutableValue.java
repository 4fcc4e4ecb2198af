package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;
import java.util.Locale;

/** A string or a box: while a field holds the same object, it holds the same value. */
public record ImmutableValue(TypeName type, WireType wire) implements ValueShape {
  @Override
  public Code shape(ShapeScope scope) {
    return Code.of("$T.$L", Api.SHAPES, Api.stem(type).toUpperCase(Locale.ROOT));
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public Code diff(Cell cell, ShapeScope scope) {
    return cell.diffUnlessSame(cell.lastObject(), cell.value());
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
