package dev.statecast;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.internal.world.Entry;
import dev.statecast.internal.world.Internals;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Whom a {@link Replicator} fills a state for. */
enum Viewer {
  ANYONE,
  OWNER,
  AUTHORITY;

  /** Which conditions of an actor's properties let this viewer see their present values. */
  Predicate<Condition> viewOf(Object actor, References references) {
    // Only a world knows whose component an actor is.
    Entry entry =
        references instanceof World world ? Internals.engine(world).actors.entryOf(actor) : null;
    Condition ofClass = entry != null ? entry.model().condition : conditionOf(actor.getClass());
    if (!isLetIn(ofClass) || !seesFamily(entry)) {
      return condition -> false;
    }
    return own -> {
      Condition condition = own == Condition.ALWAYS ? ofClass : own;
      return isLetIn(condition == Condition.INITIAL_OR_OWNER ? Condition.OWNER_ONLY : condition);
    };
  }

  private boolean seesFamily(@Nullable Entry actor) {
    for (Entry entry = actor; entry != null; entry = entry.parent()) {
      if (!isLetIn(entry.model().condition) || !isLetIn(entry.audience())) {
        return false;
      }
    }
    return true;
  }

  private boolean isLetIn(@Nullable Condition condition) {
    return this == AUTHORITY
        || (condition != Condition.SERVER_ONLY
            && (condition != Condition.OWNER_ONLY || this == OWNER));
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
