package dev.statecast.prediction.internal;

import dev.statecast.internal.environment.Failures;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Remembers the effects of the steps that may be replayed, so that each runs once. */
public final class Effects {
  private static final class Effect {
    final @Nullable Object actor;
    final Class<?> site;
    long step;

    /** If a rollback has undone its step, the last step in which it may yet come again; else 0. */
    long dueBy;

    Effect(@Nullable Object actor, Class<?> site, long step) {
      this.actor = actor;
      this.site = site;
      this.step = step;
    }
  }

  /** An effect that a replay has come to, and that had not run in that step. */
  private record Request(Effect effect, Runnable action) {}

  private final Failures failures;
  private final List<Effect> played = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();
  private int undone;

  public Effects(Failures failures) {
    this.failures = failures;
  }

  /**
   * Runs an effect, unless the same lambda of the same actor has run in a step that was undone. One
   * lambda may stand for several sounds, so a replay first pairs those whose step has not moved.
   */
  public void request(@Nullable Object actor, Runnable action, long step, boolean isReplay) {
    Effect effect = new Effect(actor, action.getClass(), step);
    if (claim(effect, /* inItsStep= */ isReplay)) {
      return;
    } else if (isReplay) {
      requests.add(new Request(effect, action));
    } else {
      played.add(effect);
      action.run();
    }
  }

  /**
   * A correction may put an effect off by as many steps as it replays.
   *
   * @param replayedAfter for an actor or null, the last of its steps that is not run again
   */
  public void undo(long from, long now, ToLongFunction<@Nullable Object> replayedAfter) {
    for (int i = 0; i < played.size(); i++) {
      Effect each = played.get(i);
      boolean isReplayed = each.step > from && each.step > replayedAfter.applyAsLong(each.actor);
      if (isReplayed && each.dueBy == 0) {
        each.dueBy = now + now - from;
        undone++;
      }
    }
  }

  public void endReplay() {
    for (int i = 0; i < requests.size(); i++) {
      Request each = requests.get(i);
      if (!claim(each.effect, /* inItsStep= */ false)) {
        played.add(each.effect);
        try {
          each.action.run();
        } catch (Throwable thrown) {
          failures.add("an effect of a step failed", thrown);
        }
      }
    }
    requests.clear();
  }

  /** After another input, the same effect is a new one and not one that was put off. */
  public void forgetUndone(Object actor) {
    for (int i = played.size() - 1; undone > 0 && i >= 0; i--) {
      if (played.get(i).dueBy != 0 && played.get(i).actor == actor) {
        played.remove(i);
        undone--;
      }
    }
  }

  public void forget(long now, int window) {
    for (int i = played.size() - 1; i >= 0; i--) {
      Effect each = played.get(i);
      if (each.dueBy == 0 ? each.step <= now - window : each.dueBy < now) {
        undone -= played.remove(i).dueBy == 0 ? 0 : 1;
      }
    }
  }

  private boolean claim(Effect wanted, boolean inItsStep) {
    for (int i = 0; undone > 0 && i < played.size(); i++) {
      Effect each = played.get(i);
      if (each.dueBy != 0
          && each.actor == wanted.actor
          && each.site == wanted.site
          && (!inItsStep || each.step == wanted.step)) {
        each.dueBy = 0;
        each.step = wanted.step;
        undone--;
        return true;
      }
    }
    return false;
  }
}
