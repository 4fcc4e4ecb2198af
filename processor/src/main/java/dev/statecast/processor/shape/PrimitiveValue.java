package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A primitive, which a table keeps as raw bits. */
public record PrimitiveValue(TypeName type, WireType.Kind kind) implements ValueShape {
  @Override
  public WireType wire() {
    return WireType.of(kind);
  }

  /** The shape of this primitive's box. */
  public ValueShape boxed() {
    return new ImmutableValue(type.box(), WireType.box(kind));
  }

  @Override
  public Code shape(ShapeScope scope) {
    return boxed().shape(scope);
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public Code load(String fields, int index, ShapeScope scope) {
    return narrow(Code.of("$L.get$L($L)", fields, storedAs(), index));
  }

  /** A stored value as this type. */
  public Code narrow(Code stored) {
    return switch (kind) {
      case BYTE, SHORT, CHAR -> Code.of("($T) $L", type, stored);
      default -> stored;
    };
  }

  @Override
  public Code store(String fields, int index, Code value, ShapeScope scope) {
    return Code.of("$L.set$L($L, $L)", fields, storedAs(), index, value);
  }

  @Override
  public Code diff(Cell cell, ShapeScope scope) {
    return Code.of(
        "changed |= $T.diff$L(words, $L, $L, $L);",
        Api.TABLE,
        storedAs(),
        cell.word(),
        cell.index(),
        cell.value());
  }

  /** How the names end of the methods that get and set it. */
  public String storedAs() {
    return switch (kind) {
      case BOOL -> "Boolean";
      case LONG -> "Long";
      case FLOAT -> "Float";
      case DOUBLE -> "Double";
      default -> "Int";
    };
  }

  @Override
  public boolean runsGameCode() {
    return false;
  }
}
