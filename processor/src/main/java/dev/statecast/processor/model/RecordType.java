package dev.statecast.processor.model;

import com.palantir.javapoet.TypeName;
import dev.statecast.processor.shape.ValueShape;
import java.util.List;

/**
 * A record with its type arguments filled in.
 *
 * @param components in the order of their numbers
 * @param constructorOrder the names of the components as the record declares them
 */
public record RecordType(TypeName type, List<Component> components, List<String> constructorOrder) {
  /** A component and its shape. */
  public record Component(String name, ValueShape shape) {}
}
