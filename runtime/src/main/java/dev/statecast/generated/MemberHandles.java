package dev.statecast.generated;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;

/**
 * Finds the members that generated code may not name, with the rights of the caller's module. Code
 * that is generated for Android uses {@link ReflectedMembers}, so this class is never loaded there.
 */
@MemberHandles.NotForAndroid
public final class MemberHandles {
  /** Exempts a class from the check of the API level. */
  @interface NotForAndroid {}

  private MemberHandles() {}

  /** The field that a class declares. */
  public static VarHandle field(
      MethodHandles.Lookup caller, Class<?> owner, String name, Class<?> type) {
    try {
      return MethodHandles.privateLookupIn(owner, caller).findVarHandle(owner, name, type);
    } catch (ReflectiveOperationException e) {
      throw ReflectedMembers.missing(owner, e);
    }
  }

  /** The method that a class declares or inherits. It takes its receiver as an {@code Object}. */
  public static MethodHandle method(
      MethodHandles.Lookup caller,
      Class<?> owner,
      String name,
      Class<?> returns,
      Class<?>... parameters) {
    try {
      MethodHandle found =
          MethodHandles.privateLookupIn(owner, caller)
              .findVirtual(owner, name, MethodType.methodType(returns, parameters))
              .asFixedArity();
      return found.asType(found.type().changeParameterType(0, Object.class));
    } catch (ReflectiveOperationException e) {
      throw ReflectedMembers.missing(owner, e);
    }
  }
}
