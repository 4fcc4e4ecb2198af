package dev.statecast.inspector;

import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.spi.Acceptor;
import dev.statecast.spi.Link;
import dev.statecast.spi.Transport;
import java.net.URI;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

/** Worlds on one virtual clock, whose transport counts every byte that it is given. */
final class CountingNetwork implements AutoCloseable {
  private static final int DATAGRAM_BYTES = 1200;

  private final Map<String, World> worlds = new LinkedHashMap<>();
  private final Map<String, Queue<Link>> dials = new HashMap<>();
  private final Map<List<String>, Long> given = new HashMap<>();
  private long nanos;

  static String address(String name) {
    return "counted://" + name;
  }

  /** Adds a world that listens at the address of its name. */
  World add(String name, WorldOptions options) {
    World world =
        new World(GameSchema.get(), options.withClock(() -> nanos).withTransport(new Port(name)));
    world.listen(address(name));
    worlds.put(name, world);
    return world;
  }

  /** By the names of the sender and the receiver, the bytes since the last call. */
  Map<List<String>, Long> takeCounts() {
    Map<List<String>, Long> counts = Map.copyOf(given);
    given.clear();
    return counts;
  }

  /** Ticks the worlds in the order in which they were added. */
  void tickAfter(Duration time) {
    nanos += time.toNanos();
    worlds.values().forEach(World::tick);
  }

  @Override
  public void close() {
    worlds.values().forEach(World::close);
  }

  private final class Port implements Transport {
    private final String name;

    Port(String name) {
      this.name = name;
    }

    @Override
    public Set<String> schemes() {
      return Set.of("counted");
    }

    @Override
    public Acceptor listen(URI uri, int maxMessageBytes) {
      return new Listener(uri, dials.computeIfAbsent(name, same -> new ArrayDeque<>()));
    }

    @Override
    public Link connect(URI uri, int maxMessageBytes) {
      Lane there = new Lane(name, uri.getHost(), new ArrayDeque<>(), new ArrayDeque<>());
      Lane back = new Lane(uri.getHost(), name, new ArrayDeque<>(), new ArrayDeque<>());
      dials.computeIfAbsent(uri.getHost(), same -> new ArrayDeque<>()).add(new End(back, there));
      return new End(there, back);
    }

    @Override
    public void close() {}
  }

  private record Listener(URI uri, Queue<Link> waiting) implements Acceptor {
    @Override
    public Link poll() {
      return waiting.poll();
    }

    @Override
    public void close() {}
  }

  private record Lane(
      String from, String to, Queue<ByteBuffer> stream, Queue<ByteBuffer> datagrams) {}

  private final class End implements Link {
    private final Lane out;
    private final Lane in;

    End(Lane out, Lane in) {
      this.out = out;
      this.in = in;
    }

    @Override
    public void send(byte[] bytes, int offset, int length) {
      out.stream.add(count(bytes, offset, length));
    }

    @Override
    public void sendDatagram(byte[] bytes, int offset, int length) {
      out.datagrams.add(count(bytes, offset, length));
    }

    @Override
    public ByteBuffer poll() {
      return in.stream.poll();
    }

    @Override
    public ByteBuffer pollDatagram() {
      return in.datagrams.poll();
    }

    @Override
    public int maxDatagramBytes() {
      return DATAGRAM_BYTES;
    }

    @Override
    public long queuedBytes() {
      return 0;
    }

    @Override
    public void limitMessages(int maxBytes) {}

    @Override
    public String closeReason() {
      return null;
    }

    @Override
    public String remoteAddress() {
      return out.to;
    }

    @Override
    public void close() {}

    private ByteBuffer count(byte[] bytes, int offset, int length) {
      given.merge(List.of(out.from, out.to), (long) length, Long::sum);
      return ByteBuffer.wrap(Arrays.copyOfRange(bytes, offset, offset + length));
    }
  }
}
