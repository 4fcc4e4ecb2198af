package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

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
  public CodeBlock shape(ShapeScope scope) {
    return boxed().shape(scope);
  }

  @Override
  public boolean reusesCurrent() {
    return false;
  }

  @Override
  public CodeBlock load(String fields, CodeBlock index, ShapeScope scope) {
    CodeBlock stored = CodeBlock.of("$L.get$L($L)", fields, storedAs(), index);
    return switch (kind) {
      case BYTE, SHORT, CHAR -> CodeBlock.of("($T) $L", type, stored);
      default -> stored;
    };
  }

  @Override
  public CodeBlock store(String fields, CodeBlock index, CodeBlock value, ShapeScope scope) {
    return CodeBlock.of("$L.set$L($L, $L)", fields, storedAs(), index, value);
  }

  @Override
  public CodeBlock diff(Cell cell, ShapeScope scope) {
    return CodeBlock.of(
        "changed |= $T.diff(words, $L, $L, $L);\n",
        Api.TABLE,
        cell.word(),
        cell.index(),
        cell.value());
  }

  private String storedAs() {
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
