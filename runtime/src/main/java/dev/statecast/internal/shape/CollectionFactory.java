package dev.statecast.internal.shape;

import java.util.Objects;
import java.util.function.Supplier;

/** Makes the empty collections of a declared type, of the first known class that fits it. */
public final class CollectionFactory<C> implements Supplier<C> {
  private final int number;

  /** {@code declared} is no {@code EnumSet} or {@code EnumMap}, which need their enum. */
  public CollectionFactory(Class<?> declared) {
    int fitting = 1;
    while (!declared.isInstance(CollectionClasses.create(fitting, null, null))) {
      fitting++;
    }
    number = fitting;
  }

  @Override
  @SuppressWarnings("unchecked") // It is empty, and of the declared class.
  public C get() {
    return (C) Objects.requireNonNull(CollectionClasses.create(number, null, null));
  }
}
