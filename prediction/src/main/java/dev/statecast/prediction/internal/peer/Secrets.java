package dev.statecast.prediction.internal.peer;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Secrecy;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds what a host's first state would give away, since each guest is sent all of it. */
final class Secrets {
  private Secrets() {}

  /** Names a class or a property that some peers may not see; null if the actors have none. */
  static @Nullable String findIn(Iterable<ActorRecord> actors) {
    Set<ClassModel> seen = new HashSet<>();
    for (ActorRecord actor : actors) {
      String secret = seen.add(actor.model()) ? findIn(actor.model()) : null;
      if (secret != null) {
        return secret;
      }
    }
    return null;
  }

  private static @Nullable String findIn(ClassModel model) {
    if (isSecret(model.condition)) {
      return model.name + " is " + model.condition;
    }
    return Arrays.stream(model.views).flatMap(Secrets::secretsOf).findFirst().orElse(null);
  }

  private static Stream<String> secretsOf(LayerView view) {
    return Arrays.stream(view.layer.layout.fields)
        .filter(field -> isSecret(view.condition(field)))
        .map(field -> field.path + " is " + view.condition(field));
  }

  private static boolean isSecret(Condition condition) {
    return Secrecy.hidesMore(condition, null);
  }
}
