package dev.statecast.generated;

import dev.statecast.internal.shape.ReflectedStruct;
import java.util.List;

/**
 * Describes a struct class that has no generated file, or what a subclass adds to a struct. The
 * runtime reaches its fields by reflection. Fields and subclasses come in the order of their
 * numbers.
 */
public interface StructClass {
  /** A class with no fields so far. */
  static StructClass of(Class<?> type) {
    return new ReflectedStruct(type);
  }

  /** The same for a class that generated code may not name, in the module of {@code near}. */
  static StructClass of(Class<?> near, String binaryName) {
    return of(ReflectedMembers.type(near, binaryName));
  }

  /** Adds a field. A primitive has the shape of its box. */
  StructClass field(String name, Shape<?> shape);

  /** Adds a final field whose value is filled in place. */
  StructClass filled(String name, Shape<?> shape);

  /** Sets what {@link Layer#constructors} gives for a layer. */
  StructClass constructors(String... constructors);

  /** Sets the direct subclasses. */
  StructClass subclasses(List<StructClass> subclasses);
}
