package dev.statecast.internal.call;

import dev.statecast.ReplicationException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.ErrorLog;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.CallSource;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.util.Attachments;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The calls that wait for one peer's answer. */
public final class Requests {
  private static final int MAX_WAITING = 1 << 16;

  /** The source says how to decode the result, and is null if that has no values. */
  private record Waiting(
      String name, @Nullable CallSource source, Answer answer, long deadlineNanos) {
    void fail(String why, String detail) {
      answer.fail(why, new ReplicationException(name + " failed: " + detail));
    }
  }

  /** A future's callbacks belong to the partition whose code has asked. */
  private record AnswerIn(Partition partition, Environment env, Answer answer) implements Answer {
    @Override
    public void succeed(Call reply, @Nullable CallValues values) {
      env.runIn(partition, () -> answer.succeed(reply, values));
    }

    @Override
    public void fail(String why, Exception cause) {
      env.runIn(partition, () -> answer.fail(why, cause));
    }
  }

  private static final Attachments.Key<Requests> KEY = new Attachments.Key<>();

  private final Peer peer;

  /** Oldest first, which is also the order of their deadlines. */
  private final Map<Integer, Waiting> waiting = new LinkedHashMap<>();

  /** Those of them whose answer has been read but not delivered. */
  private final Set<Integer> answered = new HashSet<>();

  private int last;

  private Requests(Peer peer) {
    this.peer = peer;
  }

  public static Requests of(Peer peer) {
    Requests requests = peer.get(KEY);
    if (requests == null) {
      requests = new Requests(peer);
      peer.set(KEY, requests);
    }
    return requests;
  }

  /** Numbers a call that wants an answer; or else fails the answer at once, and returns false. */
  boolean add(String name, Call call, @Nullable CallValues values, Answer asker) {
    Partition partition = peer.env.partition;
    Answer answer = partition == null ? asker : new AnswerIn(partition, peer.env, asker);
    peer.hasBeenAsked = true;
    long deadline = peer.env.readClock() + peer.env.limits.callTimeout().toNanos();
    Waiting request = new Waiting(name, values == null ? null : values.source, answer, deadline);
    if (peer.closeReason() == null && waiting.size() < MAX_WAITING) {
      last = last == Integer.MAX_VALUE ? 1 : last + 1;
      call.request = last;
      waiting.put(last, request);
      return true;
    }
    peer.countDropped();
    if (peer.closeReason() != null) {
      failAsClosed(request);
    } else {
      request.fail(Rpcs.TOO_MANY, MAX_WAITING + " calls already wait for " + peer);
    }
    return false;
  }

  /** Whether a call is the first answer to one that waits. */
  boolean expects(Call call) {
    return call.isAnswer() && waiting.containsKey(call.request) && answered.add(call.request);
  }

  /** Stops waiting for an answer, and returns false if the wait had ended. */
  public boolean withdraw(int request) {
    answered.remove(request);
    return waiting.remove(request) != null;
  }

  int size() {
    return waiting.size();
  }

  @Nullable CallSource sourceOf(int request) {
    Waiting call = waiting.get(request);
    return call == null ? null : call.source();
  }

  /** Takes a result or a failure. One that comes too late is dropped. */
  void answer(Call reply, @Nullable CallValues values) {
    answered.remove(reply.request);
    Waiting call = waiting.get(reply.request);
    // A result that lacks its values was decoded before the call that it claims to answer was made.
    if (call == null
        || (reply.kind == CallKind.RESULT && call.source() != null && values == null)) {
      peer.countDropped();
      return;
    }
    waiting.remove(reply.request);
    if (reply.kind == CallKind.RESULT) {
      call.answer().succeed(reply, values);
    } else {
      call.fail(reply.text, ErrorLog.oneLine(reply.text));
    }
  }

  public void expire(long nowNanos) {
    while (!waiting.isEmpty() && waiting.values().iterator().next().deadlineNanos() < nowNanos) {
      Waiting call = removeOldest();
      long millis = peer.env.limits.callTimeout().toMillis();
      String message = call.name + " had no answer within " + millis + " ms (Limits.callTimeout)";
      call.answer.fail("there was no answer in time", new TimeoutException(message));
    }
  }

  public void failAll() {
    while (!waiting.isEmpty()) {
      failAsClosed(removeOldest());
    }
  }

  private Waiting removeOldest() {
    return Objects.requireNonNull(waiting.remove(waiting.keySet().iterator().next()));
  }

  private void failAsClosed(Waiting call) {
    call.fail("the connection closed", "the connection closed: " + peer.closeReason());
  }
}
