package dev.statecast.processor.shape;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.function.Supplier;

/** The generated class that holds the constants which shapes are built from. */
public interface ShapeScope {
  /** Refers to the shape's constant, and declares it on first use. */
  CodeBlock constant(ValueShape shape, ClassName kind, Supplier<CodeBlock> initializer);

  /** The class's description, as arguments. */
  CodeBlock description();

  /** The nested class that takes a record apart and puts it together. */
  ClassName structOf(RecordValue record);
}
