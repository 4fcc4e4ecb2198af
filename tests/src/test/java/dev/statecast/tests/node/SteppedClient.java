package dev.statecast.tests.node;

import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Link;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongSupplier;

/** A Node client of a {@code mem://} server, on a virtual clock. It does nothing between ticks. */
public final class SteppedClient extends NodeClient {
  private final MemoryTransport transport = new MemoryTransport();
  private final Map<String, Link> links = new HashMap<>();
  private final URI address;
  private final LongSupplier nanos;

  /** It dials at its first tick. Scripts know that connection as {@code connection}. */
  public SteppedClient(Path generated, String address, LongSupplier nanos) {
    super(generated, "bridge", Map.of());
    this.address = URI.create(address);
    this.nanos = nanos;
    run("connection = world.connect('ws://bridge')");
  }

  /** Hands the client what has come for it, and sends on what it has to say. */
  public void tick() {
    StringJoiner events = new StringJoiner(",");
    Map.copyOf(links).forEach((id, link) -> poll(id, link, events));
    step(events.toString());
  }

  /** Ends its links, and loses what was on its way to it. */
  void cut() {
    links.values().forEach(Link::close);
  }

  @Override
  public void close() {
    super.close();
    transport.close();
  }

  private void poll(String id, Link link, StringJoiner events) {
    for (ByteBuffer message = link.poll(); message != null; message = link.poll()) {
      byte[] bytes = new byte[message.remaining()];
      message.get(bytes);
      events.add("'received " + id + " " + Base64.getEncoder().encodeToString(bytes) + "'");
    }
    if (link.closeReason() != null) {
      events.add("'lost " + id + "'");
    }
  }

  private void step(String events) {
    long millis = nanos.getAsLong() / 1_000_000;
    for (String line : eval("bridge.step(" + millis + ", [" + events + "])").lines().toList()) {
      String[] words = line.split(" ", -1);
      switch (words[0]) {
        case "dial" -> {
          links.put(words[1], transport.connect(address, Integer.MAX_VALUE));
          step("'opened " + words[1] + "'");
        }
        case "send" -> {
          byte[] message = Base64.getDecoder().decode(words[2]);
          links.get(words[1]).send(message, 0, message.length);
        }
        default -> links.remove(words[1]).close();
      }
    }
  }
}
