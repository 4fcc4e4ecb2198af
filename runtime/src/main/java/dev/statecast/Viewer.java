package dev.statecast;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.state.ActorRecord;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whom a {@link Replicator} fills a state for. */
enum Viewer {
  ANYONE,
  OWNER,
  AUTHORITY;

  /**
   * Which conditions of an actor's properties let this viewer see them.
   *
   * @param engine null without a world, which alone knows whose component an actor is
   */
  Predicate<Condition> viewOf(Object actor, @Nullable Engine engine) {
    if (this == AUTHORITY) {
      return condition -> true;
    }
    ActorRecord record = engine == null ? null : engine.actors.recordOf(actor);
    Condition ofClass = record != null ? record.model().condition : conditionOf(actor.getClass());
    if (!isLetIn(ofClass)
        || (record != null && !isLetIn(record.secrecy()))
        || (engine != null && !isLetIn(engine.ancestry.of(actor).secrecy()))) {
      return condition -> false;
    }
    return own -> {
      Condition condition = own == Condition.ALWAYS ? ofClass : own;
      return isLetIn(condition == Condition.INITIAL_OR_OWNER ? Condition.OWNER_ONLY : condition);
    };
  }

  private boolean isLetIn(@Nullable Condition condition) {
    return condition != Condition.SERVER_ONLY
        && (condition != Condition.OWNER_ONLY || this == OWNER);
  }

  /** An annotation does not tell a written ALWAYS from the default, so it inherits in doubt. */
  private static Condition conditionOf(Class<?> actorClass) {
    for (Class<?> type = actorClass; type != null; type = type.getSuperclass()) {
      Replicated mark = type.getAnnotation(Replicated.class);
      if (mark != null && mark.condition() != Condition.ALWAYS) {
        return mark.condition();
      }
    }
    return Condition.ALWAYS;
  }
}
