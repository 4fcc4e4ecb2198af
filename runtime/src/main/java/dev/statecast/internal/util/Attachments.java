package dev.statecast.internal.util;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Holds what higher packages keep about an object, so that it need not know their types. */
public class Attachments {
  /** Names one attachment, of type {@code T}. Make each key once, as a constant. */
  @SuppressWarnings("UnusedTypeParameter") // It types the methods that take the key.
  public static final class Key<T> {
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final int index = COUNT.getAndIncrement();
  }

  private static final @Nullable Object[] NONE = {};

  private @Nullable Object[] values = NONE;

  @SuppressWarnings("unchecked") // Only set() stores under a key, and it takes the key's type.
  public final <T> @Nullable T get(Key<T> key) {
    return key.index < values.length ? (T) values[key.index] : null;
  }

  public final <T> T getOrCreate(Key<T> key, Supplier<T> create) {
    T value = get(key);
    if (value == null) {
      value = create.get();
      set(key, value);
    }
    return value;
  }

  public final <T> void set(Key<T> key, @Nullable T value) {
    if (key.index >= values.length) {
      values = Arrays.copyOf(values, key.index + 1);
    }
    values[key.index] = value;
  }
}
