package dev.statecast.internal.cluster;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.wire.MalformedException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The numbers inside a cluster's messages. Released servers use them, so none may change. */
final class ClusterNumbers {
  private ClusterNumbers() {}

  /** What an {@link Interests.Interest} says of a client. */
  interface InterestKind {
    int VIEW = 0;
    int UNVIEW = 1;
    int SUBSCRIBE = 2;
    int UNSUBSCRIBE = 3;
    int FILTER = 4;
    int UNFILTER = 5;
  }

  /** For the condition of the property that holds a component; null if the actor is none. */
  static int numberOf(@Nullable Condition heldAs) {
    return heldAs == null
        ? 0
        : switch (heldAs) {
          case ALWAYS -> 1;
          case OWNER_ONLY -> 2;
          case SKIP_OWNER -> 3;
          case INITIAL_ONLY -> 4;
          case INITIAL_OR_OWNER -> 5;
          case SERVER_ONLY -> 6;
        };
  }

  static @Nullable Condition conditionOf(int number) {
    var found = Stream.of(Condition.values()).filter(each -> numberOf(each) == number).findAny();
    return number == 0
        ? null
        : found.orElseThrow(() -> new MalformedException("no condition has the number " + number));
  }
}
