package dev.statecast.processor.shape;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;

/** A replicable Java type. The defaults suit any value that the runtime compares by content. */
public interface ValueShape {
  /** The type as a field declares it. */
  TypeName type();

  WireType wire();

  /** An expression for the runtime's {@code Shape} of this type. */
  CodeBlock shape(ShapeScope scope);

  /** Whether the content of an instance can be overwritten, as a final field needs. */
  default boolean updatesInPlace() {
    return false;
  }

  /** Whether a replica's current value is worth offering to the runtime for reuse. */
  default boolean reusesCurrent() {
    return true;
  }

  /** Whether comparing a value may call a method that the game has written. */
  default boolean runsGameCode() {
    return true;
  }

  /** An expression that takes the value out of a {@code Fields}. */
  default CodeBlock load(String fields, CodeBlock index, ShapeScope scope) {
    return CodeBlock.of("$L.get($L, $L)", fields, index, shape(scope));
  }

  /** An expression that puts a value into a {@code Fields}. */
  default CodeBlock store(String fields, CodeBlock index, CodeBlock value, ShapeScope scope) {
    return CodeBlock.of("$L.set($L, $L, $L)", fields, index, shape(scope), value);
  }

  /** Statements that compare a field with its cell. They must not throw or allocate. */
  default CodeBlock diff(Cell cell, ShapeScope scope) {
    return cell.diff();
  }
}
