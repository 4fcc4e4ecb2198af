package dev.statecast.internal.world;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What the worlds of a cluster tell each other, as calls. In the order of their numbers. */
enum Note {
  /** To clients and servers: the sender's clock, and the last parcel it has taken from whom. */
  MARKS,
  /** To clients and servers: an actor has been sent to another server. */
  MOVED,
  /** From a client: it has lost the server whose fixed-id actors it had. */
  RESEND,
  /** The first on a link: the receiver's NetIds that an earlier life of it left in use. */
  HELD,
  /** The sender's game is running, and wants the border's actors. */
  WATCH,
  /** May an actor come? */
  OFFER,
  WELCOME,
  PARCEL,
  /** The sender knows that its parcels up to an epoch have arrived. */
  SETTLED,
  /** Actors with the receiver's NetIds have been despawned. */
  FREED,
  /** Does the receiver know the client with this key? */
  WHO,
  CLIENT,
  INTEREST,
  LOGOUT,
  CHANNEL_CLOSED,
  /** See {@link Passports}. */
  PASSPORTS,
  /** The sender has the actors with these names. See {@link Census}. */
  CLAIMS,
  /** Does the receiver have the actors with these names? */
  SOUGHT,
  /** Which handovers the sender's last save includes. */
  SAVED,
  /** The sender has loaded a server's save, which includes these handovers. */
  LOADED,
  /** The actors with these NetIds have given way to other copies, which have these keys. */
  SUPERSEDED,
  /** Do the actors with these NetIds of the receiver still live? See {@link DeathChecks}. */
  ARE_ALIVE,
  /** These do not. */
  DEAD;

  /** The key of no client. */
  static final UUID NOBODY = new UUID(0, 0);

  static final int KEY_BYTES = 16;
  static final int MAX_TEXT_BYTES = 4096;
  private static final List<Note> ALL = List.of(values());

  /** Null if it is one of a later version. */
  static @Nullable Note of(Call call) {
    return call.number >= 0 && call.number < ALL.size() ? ALL.get(call.number) : null;
  }

  static WireReader read(byte[] bytes) {
    return new WireReader().wrap(bytes, 0, bytes.length);
  }

  static UUID readKey(WireReader in) {
    return new UUID(in.fixed64(), in.fixed64());
  }

  static void writeKey(WireWriter out, UUID key) {
    out.fixed64(key.getMostSignificantBits());
    out.fixed64(key.getLeastSignificantBits());
  }

  Call with(Consumer<WireWriter> content) {
    WireWriter out = new WireWriter();
    content.accept(out);
    Call call = new Call(Call.Kind.NOTE);
    call.number = ALL.indexOf(this);
    call.values = out.toByteArray();
    return call;
  }
}
