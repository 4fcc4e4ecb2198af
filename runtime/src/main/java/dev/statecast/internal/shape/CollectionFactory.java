package dev.statecast.internal.shape;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the empty collections of a declared type, of the first known class that fits it. */
public final class CollectionFactory<C> implements Supplier<C> {
  private final int number;

  private final @Nullable Class<?> enumType;

  public CollectionFactory(Class<?> declared) {
    this(declared, null);
  }

  /** An {@code EnumSet} or an {@code EnumMap} needs its enum. */
  public CollectionFactory(Class<?> declared, @Nullable Class<?> enumType) {
    this.enumType = enumType;
    int fitting = 1;
    while (!declared.isInstance(CollectionClasses.create(fitting, null, enumType))) {
      fitting++;
    }
    number = fitting;
  }

  @Override
  @SuppressWarnings("unchecked") // It is empty, and of the declared class.
  public C get() {
    return (C) Objects.requireNonNull(CollectionClasses.create(number, null, enumType));
  }
}
