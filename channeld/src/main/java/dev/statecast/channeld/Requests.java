package dev.statecast.channeld;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Requests that wait for their replies. The gateway answers no refusal, so each has a deadline. */
final class Requests {
  static final long TIMEOUT_MILLIS = 5_000;

  private record Waiting(Consumer<Pack> onReply, Runnable onSilence, long deadline) {}

  private final Map<Integer, Waiting> byStub = new HashMap<>();
  private int lastStub;

  /** Returns the message to send. */
  Pack add(Pack request, Consumer<Pack> onReply, Runnable onSilence, long now) {
    lastStub = lastStub % Integer.MAX_VALUE + 1;
    byStub.put(lastStub, new Waiting(onReply, onSilence, now + TIMEOUT_MILLIS));
    return request.withStub(lastStub);
  }

  /** Returns whether anyone still waited for it. */
  boolean answer(Pack reply) {
    Waiting waiting = byStub.remove(reply.stub());
    if (waiting != null) {
      waiting.onReply().accept(reply);
    }
    return waiting != null;
  }

  void expire(long now) {
    for (int stub : List.copyOf(byStub.keySet())) {
      Waiting waiting = byStub.get(stub);
      if (waiting != null && now >= waiting.deadline()) {
        byStub.remove(stub);
        waiting.onSilence().run();
      }
    }
  }

  void clear() {
    byStub.clear();
  }
}
