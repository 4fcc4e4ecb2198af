package dev.statecast.internal.cluster;

import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.RetryTimer;
import dev.statecast.internal.identity.ClusterMessage;
import dev.statecast.internal.identity.OtherServer;
import dev.statecast.internal.util.IntList;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;

/** Another server of this server's cluster, and how far the migrations to and from it have come. */
final class ClusterServer extends OtherServer {
  final URI address;
  final RetryTimer redials;

  /** What has been sent to it and may not have arrived, oldest first. */
  final Deque<MigrationPayload> unconfirmed = new ArrayDeque<>();

  final ForwardedCalls forwarded;

  /** Its NetIds whose actors have ended here, until it is told. */
  final IntList freed = new IntList();

  /** Whether it has said which of this server's NetIds it holds. */
  boolean isIntroduced;

  /** Whether the game of its current incarnation is known to run. */
  boolean hasStarted;

  /** Whether it has asked, over its current link, for the actors near its regions. */
  boolean watches;

  /** Until when it counts as refusing dials. One that gives no answer may only be busy. */
  long refusesUntilNanos;

  /** What has come ahead of its next payload. */
  MigrationMetadata nextMetadata = MigrationMetadata.NONE;

  /** The epoch of the last payload taken from it, and this server's clock just after. */
  long taken;

  long takenAt;

  /** It will never take back its payloads up to this epoch. */
  long settled;

  /** The epoch up to which it has confirmed this server's payloads. */
  private long confirmed;

  ClusterServer(Environment env, Outbox outbox, int id, URI address) {
    super(outbox, id);
    this.address = address;
    redials = new RetryTimer(env, Duration.ofMillis(500));
    forwarded = new ForwardedCalls(env.limits.maxQueuedCallBytes() / 2);
  }

  void send(MigrationPayload payload) {
    tell(ClusterMessage.METADATA, payload.metadata()::write);
    tell(ClusterMessage.PAYLOAD, payload::write);
  }

  /** It has taken this server's payloads up to an epoch. */
  void confirm(long epoch) {
    if (hasUnconfirmed(epoch)) {
      unconfirmed.removeIf(each -> each.epoch() <= epoch);
      confirmed = epoch;
      tell(ClusterMessage.SETTLED, out -> out.varint64(epoch));
    }
  }

  boolean hasUnconfirmed(long upToEpoch) {
    return !unconfirmed.isEmpty() && unconfirmed.element().epoch() <= upToEpoch;
  }

  /** Repeats over a new link what the old one may have lost. */
  void resend() {
    tell(ClusterMessage.SETTLED, out -> out.varint64(confirmed));
    unconfirmed.forEach(this::send);
  }

  void sendFreed() {
    if (freed.size() > 0) {
      tell(
          ClusterMessage.FREED,
          out -> {
            while (freed.size() > 0) {
              out.varint(freed.removeLast());
            }
          });
    }
  }
}
