package dev.statecast.processor.shape;

import com.palantir.javapoet.TypeName;
import dev.statecast.internal.schema.WireType;
import dev.statecast.processor.code.Code;

/** A replicable Java type. The defaults suit any value that the runtime compares by content. */
public interface ValueShape {
  /** The type as a field declares it. */
  TypeName type();

  WireType wire();

  /** An expression for the runtime's {@code Shape} of this type. */
  Code shape(ShapeScope scope);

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
  default Code load(String fields, int index, ShapeScope scope) {
    return Code.of("$L.load($L, $L)", shape(scope), fields, index);
  }

  /** An expression that puts a value into a {@code Fields}. */
  default Code store(String fields, int index, Code value, ShapeScope scope) {
    return Code.of("$L.store($L, $L, $L)", shape(scope), fields, index, value);
  }

  /** A statement that compares a field with its cell. It must not throw or allocate. */
  default Code diff(Cell cell, ShapeScope scope) {
    return switch (wire().kind()) {
      case STRUCT, UNION, OPTIONAL, LIST, SET, MAP, BYTES -> cell.diffBy(shape(scope));
      default -> cell.diff();
    };
  }
}
