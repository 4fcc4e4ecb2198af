package dev.statecast.internal.identity;

import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Another server, whose saves may hold copies of this world's actors. It outlives its links. */
public class OtherServer {
  private static final int ITEMS_PER_MESSAGE = 2048;

  public final int id;

  /** Random for each run of the server, so a replacement has another. 0 before the first link. */
  public long incarnation;

  /** The link, which may still be opening. */
  public @Nullable Peer peer;

  private final Outbox outbox;

  public OtherServer(Outbox outbox, int id) {
    this.outbox = outbox;
    this.id = id;
  }

  public static Call message(ClusterMessage kind, Consumer<WireWriter> content) {
    WireWriter out = new WireWriter();
    content.accept(out);
    Call call = new Call(CallKind.NOTE);
    call.number = kind.number;
    call.values = out.toByteArray();
    return call;
  }

  /** Reads items until the message ends. */
  public static <T> List<T> readEach(WireReader in, Function<WireReader, T> reader) {
    List<T> items = new ArrayList<>();
    while (in.hasMore()) {
      items.add(reader.apply(in));
    }
    return items;
  }

  public @Nullable Peer openPeer() {
    return peer != null && peer.isOpen() ? peer : null;
  }

  /** Does nothing while there is no link. */
  public void tell(ClusterMessage kind, Consumer<WireWriter> content) {
    Peer open = openPeer();
    if (open != null) {
      outbox.post(open, message(kind, content), null);
    }
  }

  /** Spreads a list over messages that stay small. */
  public <T> void tellEach(
      ClusterMessage kind, Collection<T> items, BiConsumer<WireWriter, T> writer) {
    Peer open = openPeer();
    Iterator<T> each = items.iterator();
    Consumer<WireWriter> batch =
        out -> {
          for (int i = 0; i < ITEMS_PER_MESSAGE && each.hasNext(); i++) {
            writer.accept(out, each.next());
          }
        };
    while (open != null && each.hasNext()) {
      Call call = message(kind, batch);
      if (call.values.length > 0) {
        outbox.post(open, call, null);
      }
    }
  }
}
