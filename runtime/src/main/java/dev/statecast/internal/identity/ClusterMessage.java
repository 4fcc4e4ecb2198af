package dev.statecast.internal.identity;

import dev.statecast.internal.schema.CallKind;
import org.jspecify.annotations.Nullable;

/** What the worlds of a cluster tell each other, by the number in a {@link CallKind#NOTE} call. */
public enum ClusterMessage {
  /** To clients and servers: the sender's clock, and the last payload taken from each giver. */
  CLOCK(0),
  /** To clients and servers: an actor has migrated to another server. */
  MOVED(1),
  /** From a client: it has lost the server whose fixed-id actors it had. */
  RESEND(2),
  /** The receiver's NetIds that are in use on other servers. Every new link has one. */
  HELD(3),
  /** The sender's game is running, and wants the actors near its regions. */
  WATCH(4),
  /** May an actor migrate to the receiver? */
  OFFER(5),
  ACCEPT(6),
  PAYLOAD(7),
  /** The sender knows that its payloads up to an epoch have arrived. */
  SETTLED(8),
  /** Actors with the receiver's NetIds have been despawned. */
  FREED(9),
  /** Does the receiver know the client with this key? */
  WHO(10),
  CLIENT(11),
  INTEREST(12),
  LOGOUT(13),
  CHANNEL_CLOSED(14),
  METADATA(15),
  /** The sender has the actors with these names. */
  CLAIMS(16),
  /** Does the receiver have the actors with these names? */
  SOUGHT(17),
  /** Which migrations the sender's last save includes. */
  SAVED(18),
  /** The sender has loaded a server's save, which includes these migrations. */
  LOADED(19),
  /** The actors with these NetIds have given way to other copies, which have these keys. */
  SUPERSEDED(20),
  /** Do the actors with these NetIds of the receiver still live? */
  ARE_ALIVE(21),
  /** These do not. */
  DEAD(22),
  /** From clients and servers: takes the turn of a numbered RPC that may never come. */
  SKIP(23);

  private static final ClusterMessage[] ALL = values();

  public final int number;

  ClusterMessage(int number) {
    this.number = number;
  }

  /** Null for a number that only a later version knows. */
  public static @Nullable ClusterMessage of(int number) {
    for (ClusterMessage each : ALL) {
      if (each.number == number) {
        return each;
      }
    }
    return null;
  }
}
