package dev.statecast.generated;

import dev.statecast.internal.construct.Access;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** Finds the members that generated code may not name, by the reflection that Android has. */
public final class ReflectedMembers {
  private ReflectedMembers() {}

  /** A private class inside a top-level one, or an array of it. Its objects are held as any. */
  @SuppressWarnings("unchecked")
  public static Class<Object> type(Class<?> topLevel, String binaryName) {
    try {
      return (Class<Object>) Class.forName(binaryName, false, topLevel.getClassLoader());
    } catch (ClassNotFoundException e) {
      throw new IllegalArgumentException(binaryName + " is gone; rebuild the project", e);
    }
  }

  /** The field that a class declares. */
  public static Field field(Class<?> owner, String name) {
    try {
      return Access.open(owner.getDeclaredField(name));
    } catch (NoSuchFieldException e) {
      throw missing(owner, e);
    }
  }

  /** The method that a class declares. */
  public static Method method(Class<?> owner, String name, Class<?>... parameters) {
    try {
      return Access.open(owner.getDeclaredMethod(name, parameters));
    } catch (NoSuchMethodException e) {
      throw missing(owner, e);
    }
  }

  static IllegalStateException missing(Class<?> owner, ReflectiveOperationException cause) {
    return new IllegalStateException(owner + " has changed, or is not open", cause);
  }
}
