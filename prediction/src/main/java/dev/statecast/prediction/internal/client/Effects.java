package dev.statecast.prediction.internal.client;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the effects of the steps that may be replayed. One counts as run if the same lambda of
 * the same actor has, since a correction may move it to another step.
 */
final class Effects {
  private static final class Effect {
    final @Nullable Object actor;
    final Class<?> site;
    long step;

    /** Whether a rollback has undone its step, and no replay has come to it again. */
    boolean isUndone;

    Effect(@Nullable Object actor, Class<?> site) {
      this.actor = actor;
      this.site = site;
    }
  }

  /** Oldest first. */
  private final List<Effect> played = new ArrayList<>();

  private boolean isReplaying;

  /** The effect is to run if this returns true. */
  boolean isFirst(@Nullable Object actor, Class<?> site, long step) {
    for (int i = 0; isReplaying && i < played.size(); i++) {
      Effect each = played.get(i);
      if (each.isUndone && each.actor == actor && each.site == site) {
        each.isUndone = false;
        each.step = step;
        return false;
      }
    }
    Effect effect = new Effect(actor, site);
    effect.step = step;
    played.add(effect);
    return true;
  }

  void undoAfter(long step) {
    isReplaying = true;
    for (int i = 0; i < played.size(); i++) {
      played.get(i).isUndone = played.get(i).step > step;
    }
  }

  void endReplay() {
    played.forEach(each -> each.isUndone = false);
    isReplaying = false;
  }

  void forgetUpTo(long step) {
    if (!played.isEmpty() && played.get(0).step <= step) {
      played.removeIf(each -> each.step <= step);
    }
  }
}
