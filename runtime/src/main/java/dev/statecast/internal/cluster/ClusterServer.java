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

/** Another server of this server's cluster. */
final class ClusterServer extends OtherServer {

  /** A parcel, and what goes ahead of it. */
  record Transfer(MigrationMetadata metadata, MigrationPayload payload) {}

  final URI address;

  /** What has been sent to it and may not have arrived, oldest first. */
  final Deque<Transfer> unconfirmed = new ArrayDeque<>();

  /** Its NetIds whose actors have ended here. */
  final IntList freed = new IntList();

  final RetryTimer redials;

  /** Whether its first note has come, and whether its game has started, in this life. */
  boolean introduced;

  boolean started;

  /** Until when it counts as refusing dials. One that gives no answer may only be busy. */
  long refusesUntilNanos;

  /** Those of the parcel that comes next. */
  MigrationMetadata metadata = MigrationMetadata.NONE;

  /** Whether it has asked for actors over this link. */
  boolean watches;

  /** The epoch of the last parcel taken from it, and this server's clock just after. */
  long taken;

  long takenAt;

  /** It will never take back the parcels up to this epoch. */
  long settled;

  /** The epoch of the last of our parcels that it has confirmed. */
  long confirmed;

  ClusterServer(Environment env, Outbox outbox, int id, URI address) {
    super(outbox, id);
    redials = new RetryTimer(env, Duration.ofMillis(500));
    this.address = address;
  }

  void tell(Transfer transfer) {
    tell(ClusterMessage.PASSPORTS, transfer.metadata::write);
    tell(ClusterMessage.PARCEL, transfer.payload::write);
  }
}
