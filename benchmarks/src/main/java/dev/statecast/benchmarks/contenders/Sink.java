package dev.statecast.benchmarks.contenders;

import dev.statecast.Limits;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.WorldSchema;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A transport whose peers say a real hello, and then count their bytes and drop them. */
public final class Sink implements Transport, Acceptor {
  public static final String URI_TEXT = "sink://peers";

  private final Deque<Link> dialling = new ArrayDeque<>();
  private byte[] hello = {};
  private long bytes;
  private @Nullable Consumer<byte[]> onMessage;

  /** Learns the hello of a client with this schema. */
  public Sink(WorldSchema schema) {
    this(schema, WorldOptions.defaults());
  }

  private Sink(WorldSchema schema, WorldOptions options) {
    try (World client = new World(schema, options.withTransport(this))) {
      client.connect(URI_TEXT);
    }
  }

  /** One whose peers ask for protobuf, and show each message before they drop it. */
  public static Sink inProtobuf(WorldSchema schema, Consumer<byte[]> onMessage) {
    Sink sink = new Sink(schema, WorldOptions.defaults().withPackedEncoding(false));
    sink.onMessage = onMessage;
    return sink;
  }

  /** Options for the server. These peers never answer a ping, and must not be closed for it. */
  public WorldOptions serverOptions() {
    return WorldOptions.defaults()
        .withTransport(this)
        .withLimits(Limits.defaults().withTimeout(Duration.ofDays(1)));
  }

  /** Has one more peer dial in. */
  public void addPeer() {
    dialling.add(new Dropping(ByteBuffer.wrap(hello)));
  }

  /** The bytes sent to all peers since the last call. */
  public long takeBytes() {
    long taken = bytes;
    bytes = 0;
    return taken;
  }

  @Override
  public Set<String> schemes() {
    return Set.of("sink");
  }

  @Override
  public Acceptor listen(URI uri, int maxMessageBytes) {
    return this;
  }

  @Override
  public Link connect(URI uri, int maxMessageBytes) {
    return new Dropping(null);
  }

  @Override
  public URI uri() {
    return URI.create(URI_TEXT);
  }

  @Override
  public @Nullable Link poll() {
    return dialling.poll();
  }

  @Override
  public void close() {}

  private final class Dropping implements Link {
    private @Nullable ByteBuffer unread;

    Dropping(@Nullable ByteBuffer unread) {
      this.unread = unread;
    }

    @Override
    public void send(byte[] message, int offset, int length) {
      if (hello.length == 0) {
        hello = Arrays.copyOfRange(message, offset, offset + length);
      } else if (onMessage != null) {
        onMessage.accept(Arrays.copyOfRange(message, offset, offset + length));
      }
      bytes += length;
    }

    @Override
    public @Nullable ByteBuffer poll() {
      ByteBuffer message = unread;
      unread = null;
      return message;
    }

    @Override
    public long queuedBytes() {
      return 0;
    }

    @Override
    public void limitMessages(int maxBytes) {}

    @Override
    public @Nullable String closeReason() {
      return null;
    }

    @Override
    public String remoteAddress() {
      // Each peer has a host of its own.
      return "sink://" + System.identityHashCode(this);
    }

    @Override
    public void close() {}
  }
}
