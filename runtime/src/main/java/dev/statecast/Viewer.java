package dev.statecast;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.internal.world.Ancestry;
import dev.statecast.internal.world.Engine;
import dev.statecast.internal.world.Entry;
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
    Entry entry = engine == null ? null : engine.actors.entryOf(actor);
    Condition ofClass = entry != null ? entry.model().condition : conditionOf(actor.getClass());
    if (!isLetIn(ofClass)
        || (entry != null && !isLetIn(entry.secrecy()))
        || (engine != null && !isLetIn(Ancestry.of(engine, actor).secrecy()))) {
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
