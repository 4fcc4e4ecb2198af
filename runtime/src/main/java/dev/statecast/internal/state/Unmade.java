package dev.statecast.internal.state;

import dev.statecast.internal.model.ClassModel;
import org.jspecify.annotations.Nullable;

/** An actor that is to get its object, as one of several that may refer to each other. */
public interface Unmade extends StoredValues {
  ClassModel model();

  /** What references to it hold. */
  int netId();

  /** Null until it has been made. */
  @Nullable Object actor();

  /** Null if it has no parent, or if that is not one of those that are being made. */
  @Nullable Unmade parent();
}
