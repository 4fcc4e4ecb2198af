package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.probe.Probe;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Carries questions from the server's threads to the end of a tick, and runs a {@link Meter} for as
 * long as they keep coming. All but {@link #ask} and {@link #close} runs on the game's thread.
 */
final class Watch implements Probe.Listener {
  /** With no question for so long, the page is taken to be closed. */
  static final int IDLE_MILLIS = 5_000;

  private record Question(Query query, CompletableFuture<Snapshot> answer) {}

  private final Queue<Question> questions = new ConcurrentLinkedQueue<>();
  private final Pauses pauses = new Pauses(Pauses.LIFETIME);
  private final World world;
  private final Probe probe;
  private final Runnable onWorldClosed;
  private @Nullable Meter meter;
  private double askedMillis;

  /** Whether a paused page has asked since the last tick. Its chart is to have no gap. */
  private volatile boolean isWatched;

  Watch(World world, Runnable onWorldClosed) {
    this.world = world;
    this.onWorldClosed = onWorldClosed;
    probe = Internals.engine(world).probe;
  }

  /** The caller cancels the answer if it will wait no longer. */
  CompletableFuture<Snapshot> ask(Query query) throws Refusal {
    if (query.pause() == Query.Pause.KEEP) {
      Snapshot kept = pauses.get(query.page());
      isWatched = true;
      return CompletableFuture.completedFuture(kept);
    }
    pauses.drop(query.page());
    questions.removeIf(question -> question.answer.isCancelled());
    Question question = new Question(query, new CompletableFuture<>());
    questions.add(question);
    return question.answer;
  }

  void close() {
    pauses.clear();
  }

  @Override
  public void updateWritten(Connection to, Probe.Update update, int bytes) {
    if (meter != null) {
      meter.updateWritten(to, update, bytes);
    }
  }

  @Override
  public void callQueued(CallSource source, int bytes) {
    if (meter != null) {
      meter.ledger.chargeCall(source, bytes);
    }
  }

  @Override
  public void tickEnded() {
    if (meter == null && questions.isEmpty() && !isWatched) {
      return;
    }
    long start = System.nanoTime();
    double now = world.timeMillis();
    Meter running = meter == null ? new Meter(world, now) : meter;
    running.tickEnded(now);
    if (isWatched) {
      isWatched = false;
      askedMillis = now;
    }
    // Those that come meanwhile wait for the next tick, so that no page can hold this one.
    for (Question question : questions.toArray(new Question[0])) {
      questions.remove(question);
      askedMillis = now;
      if (!question.answer.isCancelled()) {
        answer(question, running);
      }
    }
    running.phases.spentAfterTick(System.nanoTime() - start);
    probe.setMetering(now - askedMillis < IDLE_MILLIS);
    meter = probe.isMetering() ? running : null;
  }

  @Override
  public void worldClosed() {
    onWorldClosed.run();
  }

  /** A fault of the inspector's goes to the page, and not to the game. */
  private void answer(Question question, Meter running) {
    try {
      Snapshot snapshot = Copier.take(world, question.query, running);
      if (question.query.pause() == Query.Pause.START) {
        pauses.keep(question.query.page(), snapshot);
      }
      question.answer.complete(snapshot);
    } catch (RuntimeException e) {
      question.answer.completeExceptionally(e);
    }
  }
}
