package dev.statecast.internal.world;

import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Another server of this server's cluster. It outlives its links. */
final class Sibling {
  private static final int ITEMS_PER_NOTE = 2048;

  /** A parcel, and what goes ahead of it. */
  record Shipment(Passports passports, Parcel parcel) {}

  final int id;
  final URI address;

  /** What has been sent to it and may not have arrived, oldest first. */
  final Deque<Shipment> unconfirmed = new ArrayDeque<>();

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

  /** Until when it counts as refusing dials. One that gives no answer may only be busy. */
  long refusesUntilNanos;

  /** Those of the parcel that comes next. */
  Passports passports = Passports.NONE;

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

  void tell(Shipment shipment) {
    tell(shipment.passports.toNote());
    tell(shipment.parcel.toNote());
  }

  /** Spreads a list over notes that stay small. */
  <T> void tellEach(Note note, Collection<T> items, BiConsumer<WireWriter, T> writer) {
    for (Iterator<T> each = items.iterator(); each.hasNext() && openPeer() != null; ) {
      Call call =
          note.with(
              out -> {
                for (int i = 0; i < ITEMS_PER_NOTE && each.hasNext(); i++) {
                  writer.accept(out, each.next());
                }
              });
      if (call.values.length > 0) {
        tell(call);
      }
    }
  }

  /** Does nothing while there is no link. */
  void tell(Call note) {
    Peer open = openPeer();
    if (open != null) {
      open.engine.outbox.post(open, note, null);
    }
  }
}
