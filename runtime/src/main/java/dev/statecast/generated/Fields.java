package dev.statecast.generated;

import org.jspecify.annotations.Nullable;

/**
 * The stored values of one layer or struct, by index, valid for the length of one call. A {@code
 * byte}, {@code short} or {@code char} goes through the {@code int} methods.
 */
public interface Fields {
  /** Whether the field has a value. A peer or a save of another version may lack one. */
  boolean has(int field);

  default boolean getBoolean(int field) {
    return getInt(field) != 0;
  }

  int getInt(int field);

  long getLong(int field);

  default float getFloat(int field) {
    return Float.intBitsToFloat(getInt(field));
  }

  default double getDouble(int field) {
    return Double.longBitsToDouble(getLong(field));
  }

  /** The NetId in a reference, or 0. */
  int getNetId(int field);

  /** The value as a new Java object. */
  default <T> @Nullable T get(int field, Shape<T> shape) {
    return get(field, shape, null);
  }

  /** The value for a field that holds {@code current}, which is reused where that is safe. */
  <T> @Nullable T get(int field, Shape<T> shape, @Nullable T current);

  /** Makes the content of the owner's final field equal to the value, in place where it can. */
  <T> void update(int field, Shape<T> shape, @Nullable T current, Object owner, FinalField place);

  /** Sets the owner's final field, unless it has the value already. */
  <T> void replace(int field, Shape<T> shape, @Nullable T current, Object owner, FinalField place);

  default void setBoolean(int field, boolean value) {
    setLong(field, value ? 1 : 0);
  }

  default void setInt(int field, int value) {
    setLong(field, value);
  }

  void setLong(int field, long value);

  void setFloat(int field, float value);

  void setDouble(int field, double value);

  void setNetId(int field, int netId);

  <T> void set(int field, Shape<T> shape, @Nullable T value);
}
