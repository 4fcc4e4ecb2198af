package dev.statecast.benchmarks.rollback;

import dev.statecast.benchmarks.Alternation.Task;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Workload;
import java.util.List;

/**
 * A peer whose guess is wrong in every frame. No step changes what another has, so a replay differs
 * from the first run. Between two tasks it is {@link History#DEPTH} steps ahead.
 */
final class Peer implements AutoCloseable {
  static final int ACTORS = 1_000;

  final Workload workload = new Workload(ACTORS, Mix.TYPICAL);
  final History history;

  /** Of the confirmed step. */
  long checksum;

  Peer(HistoryKind kind) {
    history = kind.of(workload.characters());
    runSteps(History.DEPTH);
  }

  /** The changes of a {@link #frame}, with no history. */
  static Task changesAlone() {
    Workload workload = new Workload(ACTORS, Mix.TYPICAL);
    return () -> {
      for (int i = 0; i <= History.DEPTH; i++) {
        workload.advance();
      }
    };
  }

  void frame() {
    history.goBack();
    runSteps(History.DEPTH + 1);
    confirm();
  }

  /** A whole frame; and then apart, recording a step, its checksum and going back. */
  List<Task> tasks() {
    return List.of(
        this::frame,
        new Part(workload::advance, history::record, this::confirm),
        new Part(() -> runSteps(1), this::confirm, () -> {}),
        new Part(
            () -> {},
            history::goBack,
            () -> {
              runSteps(History.DEPTH + 1);
              confirm();
            }));
  }

  @Override
  public void close() {
    history.close();
  }

  private void runSteps(int count) {
    for (int i = 0; i < count; i++) {
      workload.advance();
      history.record();
    }
  }

  private void confirm() {
    checksum = history.confirmNext();
  }

  private record Part(Runnable before, Runnable timed, Runnable after) implements Task {
    @Override
    public void prepare() {
      before.run();
    }

    @Override
    public void run() {
      timed.run();
    }

    @Override
    public void finish() {
      after.run();
    }
  }
}
