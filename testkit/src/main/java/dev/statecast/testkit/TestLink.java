package dev.statecast.testkit;

import dev.statecast.internal.conditions.SimulatedPath;
import dev.statecast.internal.probe.Probe;
import dev.statecast.spi.Link;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One world's end of a link in a {@link TestNetwork}. */
final class TestLink implements Link {
  final Node local;
  final Node remote;

  private final Pipe incoming;
  private final Pipe outgoing;
  private int maxMessageBytes;

  TestLink(Node local, Node remote, Pipe incoming, Pipe outgoing, int maxMessageBytes) {
    this.local = local;
    this.remote = remote;
    this.incoming = incoming;
    this.outgoing = outgoing;
    this.maxMessageBytes = maxMessageBytes;
    local.links.add(this);
  }

  @Override
  public void send(byte[] bytes, int offset, int length) {
    put(Arrays.copyOfRange(bytes, offset, offset + length), /* isDatagram= */ false);
  }

  @Override
  public void sendDatagram(byte[] bytes, int offset, int length) {
    put(Arrays.copyOfRange(bytes, offset, offset + length), /* isDatagram= */ true);
  }

  @Override
  public int maxDatagramBytes() {
    return local.medium.hasDatagrams ? SimulatedPath.PACKET_BYTES : 0;
  }

  @Override
  public @Nullable ByteBuffer poll() {
    return take(/* datagram= */ false);
  }

  @Override
  public @Nullable ByteBuffer pollDatagram() {
    return take(/* datagram= */ true);
  }

  private void put(byte[] message, boolean isDatagram) {
    if (outgoing.put(message, isDatagram) && Probe.hasContent(message)) {
      local.wasActive |= !Probe.isHeartbeat(message);
      remote.recordings.forEach(recording -> recording.add(message.clone()));
    }
  }

  private @Nullable ByteBuffer take(boolean datagram) {
    byte[] message = local.stalled ? null : incoming.take(datagram);
    if (message == null) {
      return null;
    }
    local.wasActive |= !Probe.isHeartbeat(message);
    if (message.length > maxMessageBytes) {
      String reason =
          "a message of " + message.length + " bytes is past the limit of " + maxMessageBytes;
      incoming.drop(reason);
      return null;
    }
    return ByteBuffer.wrap(message);
  }

  @Override
  public long waitedNanos() {
    return incoming.waitedNanos();
  }

  @Override
  public long queuedBytes() {
    return outgoing.bytes();
  }

  @Override
  public void limitMessages(int maxBytes) {
    maxMessageBytes = maxBytes;
  }

  @Override
  public @Nullable String closeReason() {
    return incoming.endReason();
  }

  @Override
  public String remoteAddress() {
    return remote.name;
  }

  @Override
  public void close() {
    local.wasActive |= local.links.remove(this);
    incoming.drop("closed by this side");
    outgoing.end("closed by the peer");
  }

  void cut() {
    incoming.drop("the link was cut");
    outgoing.drop("the link was cut");
  }

  void cutSilently() {
    incoming.silence();
    outgoing.silence();
  }

  boolean hasInput() {
    return incoming.hasNews();
  }

  boolean isOtherEndOf(TestLink other) {
    return incoming == other.outgoing;
  }
}
