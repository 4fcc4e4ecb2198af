package dev.statecast.internal.world;

import dev.statecast.internal.util.IntList;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Another server of this server's cluster. It outlives its links. */
final class Sibling {
  final int id;
  final URI address;

  /** What has been sent to it and may not have arrived, oldest first. */
  final Deque<Parcel> unconfirmed = new ArrayDeque<>();

  /** Its NetIds whose actors have ended here. */
  final IntList freed = new IntList();

  /** The link, which may still be opening. */
  @Nullable Peer peer;

  long nextDialNanos;

  /** Tells it from its replacement; 0 before the first link. */
  long life;

  /** Whether its first note has come, and whether its game has started, in this life. */
  boolean introduced;

  boolean started;

  /** Whether it has asked for actors over this link. */
  boolean watches;

  /** The epoch of the last parcel taken from it, and this server's clock just after. */
  long taken;

  long takenAt;

  /** It will never take back the parcels up to this epoch. */
  long settled;

  /** The epoch of the last of our parcels that it has confirmed. */
  long confirmed;

  Sibling(int id, URI address) {
    this.id = id;
    this.address = address;
  }

  @Nullable Peer openPeer() {
    return peer != null && peer.isOpen() ? peer : null;
  }

  /** Does nothing while there is no link. */
  void tell(Call note) {
    Peer open = openPeer();
    if (open != null) {
      open.engine.outbox.post(open, note, null);
    }
  }
}
