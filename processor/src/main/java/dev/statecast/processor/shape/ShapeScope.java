package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import dev.statecast.processor.code.Block;
import dev.statecast.processor.code.Code;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The generated class that holds the constants which shapes are built from. */
public interface ShapeScope {
  /** Refers to the shape's constant, and declares it on first use. */
  Code constant(ValueShape shape, ClassName kind, Supplier<Code> initializer);

  /**
   * As {@link #constant}, for a shape that may contain itself. Its constant comes before those of
   * its parts, which only its lambdas may use.
   *
   * @param definition is given the declaration up to its {@code =}, and the scope for its lambdas
   */
  Code recursive(ValueShape shape, BiFunction<Code, ShapeScope, Block> definition);

  /** The class's description, as arguments. */
  Code description();

  /** Refers to a record's constant, which takes it apart and puts it together. */
  Code record(RecordValue record);
}
