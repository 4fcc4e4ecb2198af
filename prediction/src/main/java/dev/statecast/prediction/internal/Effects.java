package dev.statecast.prediction.internal;

import dev.statecast.internal.environment.Failures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Remembers the effects of the steps that may be replayed, so that each runs once. */
public final class Effects {
  /** One lambda of one actor, which counts by its identity. */
  private record Source(@Nullable Object actor, Class<?> site) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Source source && source.actor == actor && source.site == site;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(actor) ^ site.hashCode();
    }
  }

  private record Effect(Source source, long step) {}

  /** An effect that a replay has come to, and that had not run in that step. */
  private record Request(Effect effect, Runnable action) {}

  private final Failures failures;
  private final List<Effect> played = new ArrayList<>();
  private final List<Request> requests = new ArrayList<>();

  /**
   * For the effects of each step that a rollback has undone, the last step in which each may yet
   * come.
   */
  private final Map<Source, TreeMap<Long, Deque<Long>>> undone = new HashMap<>();

  public Effects(Failures failures) {
    this.failures = failures;
  }

  /**
   * Runs an effect, unless the same lambda of the same actor has run in a step that was undone. One
   * lambda may stand for several sounds, so a replay first pairs those whose step has not moved.
   *
   * @return whether it waits for the end of the replay
   */
  public boolean request(@Nullable Object actor, Runnable action, long step, boolean isReplay) {
    Effect effect = new Effect(new Source(actor, action.getClass()), step);
    boolean hasRun = claim(effect, /* inItsStep= */ isReplay);
    if (!hasRun && isReplay) {
      requests.add(new Request(effect, action));
      return true;
    }
    played.add(effect);
    if (!hasRun) {
      play(action);
    }
    return false;
  }

  /**
   * A correction may put an effect off by as many steps as it replays.
   *
   * @param replayedAfter for an actor or null, the last of its steps that is not run again
   */
  public void undo(long from, long now, ToLongFunction<@Nullable Object> replayedAfter) {
    played.removeIf(
        each ->
            each.step > Math.max(from, replayedAfter.applyAsLong(each.source.actor))
                && undone
                    .computeIfAbsent(each.source, same -> new TreeMap<>())
                    .computeIfAbsent(each.step, same -> new ArrayDeque<>(1))
                    .add(now + now - from));
  }

  public void endReplay() {
    for (int i = 0; i < requests.size(); i++) {
      Request each = requests.get(i);
      played.add(each.effect);
      if (!claim(each.effect, /* inItsStep= */ false)) {
        play(each.action);
      }
    }
    requests.clear();
  }

  /** After another input, the same effect is a new one and not one that was put off. */
  public void forgetUndone(Object actor) {
    if (!undone.isEmpty()) {
      undone.keySet().removeIf(source -> source.actor == actor);
    }
  }

  public void forget(long now, int window) {
    if (!played.isEmpty()) {
      played.removeIf(each -> each.step <= now - window);
    }
    if (!undone.isEmpty()) {
      for (TreeMap<Long, Deque<Long>> byStep : undone.values()) {
        byStep.values().forEach(dues -> dues.removeIf(dueBy -> dueBy < now));
        byStep.values().removeIf(Deque::isEmpty);
      }
      undone.values().removeIf(Map::isEmpty);
    }
  }

  /** What fails on one machine must not cut its step short there. */
  private void play(Runnable action) {
    try {
      action.run();
    } catch (Throwable thrown) {
      failures.add("an effect of a step failed", thrown);
    }
  }

  private boolean claim(Effect wanted, boolean inItsStep) {
    TreeMap<Long, Deque<Long>> byStep = undone.get(wanted.source);
    if (byStep == null || byStep.isEmpty()) {
      return false;
    }
    long step = inItsStep ? wanted.step : byStep.firstKey();
    Deque<Long> dues = byStep.get(step);
    if (dues != null) {
      dues.remove();
      if (dues.isEmpty()) {
        byStep.remove(step);
      }
    }
    return dues != null;
  }
}
