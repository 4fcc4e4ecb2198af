package dev.statecast.prediction.internal.rewind;

import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.state.ActorRecord;

/** What one client drew as it gave an input. */
public interface View {
  /** The time, on this world's clock, at which it drew the actors of a class. */
  long nanosOf(ClassModel model);

  /** Whether it drew an actor ahead of this world instead. */
  boolean predicts(ActorRecord record);
}
