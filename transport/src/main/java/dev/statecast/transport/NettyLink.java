package dev.statecast.transport;

import dev.statecast.spi.Link;
import dev.statecast.transport.shared.MemoryBudget;
import io.netty.channel.EventLoop;
import io.netty.util.concurrent.Future;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The game thread's half of a link. It meets the {@link Wire} in two queues. */
final class NettyLink implements Link {
  private final Remote remote;
  private final Inbox inbox;
  private final Outbox outbox;
  private final ReceiveBuffer received;
  private final MemoryBudget.Account account;
  private final MessageDecoder decoder;
  private final Wire wire;
  private final Runnable flush;
  private final Runnable resumeReading;
  private final Consumer<NettyLink> forget;
  private long arrivedNanos;
  private volatile boolean closed;

  /**
   * @param forget is called once the link is closed and its socket has gone
   */
  NettyLink(
      EventLoop loop,
      Remote remote,
      int maxMessageBytes,
      MemoryBudget.Account account,
      SpareBuffer spare,
      Consumer<NettyLink> forget) {
    this.remote = remote;
    this.forget = forget;
    this.account = account;
    inbox = new Inbox(account);
    received = new ReceiveBuffer(spare, account);
    decoder = new MessageDecoder(inbox, account, maxMessageBytes);
    outbox = new Outbox(remote.compress(), account);
    wire = new Wire(loop, decoder, inbox, outbox, new Datagrams(account), remote.failureToOpen());
    account.onEviction(wire::evict);
    flush = wire::flush;
    resumeReading = wire::resumeReading;
  }

  Wire wire() {
    return wire;
  }

  Future<?> finished() {
    return wire.finished();
  }

  @Override
  public void send(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (wire.endReason() == null && outbox.add(bytes, offset, length)) {
      wire.onLoop(flush);
    }
  }

  @Override
  public @Nullable ByteBuffer poll() {
    received.recycle(System.nanoTime());
    try {
      ByteBuffer message = inbox.take(received, decoder.limit());
      arrivedNanos = inbox.arrivedNanos();
      if (inbox.shouldResume()) {
        wire.onLoop(resumeReading);
      }
      return message;
    } catch (ProtocolException e) {
      wire.end(Failures.describe(e));
      inbox.discard();
      return null;
    }
  }

  @Override
  public int maxDatagramBytes() {
    return wire.endReason() == null ? wire.datagrams().maxBytes() : 0;
  }

  @Override
  public void sendDatagram(byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    if (length > 0
        && length <= maxDatagramBytes()
        && wire.datagrams().addOutgoing(Arrays.copyOfRange(bytes, offset, offset + length))) {
      wire.onLoop(wire::flushDatagrams);
    }
  }

  @Override
  public @Nullable ByteBuffer pollDatagram() {
    Datagrams.Arrival datagram = closed ? null : wire.datagrams().pollIncoming();
    if (datagram == null) {
      return null;
    }
    arrivedNanos = datagram.nanos();
    return datagram.bytes();
  }

  @Override
  public long waitedNanos() {
    return System.nanoTime() - arrivedNanos;
  }

  @Override
  public long queuedBytes() {
    return outbox.queuedBytes();
  }

  @Override
  public void limitMessages(int maxBytes) {
    decoder.limit(maxBytes);
  }

  @Override
  public @Nullable String closeReason() {
    return wire.endReason();
  }

  @Override
  public String remoteAddress() {
    return remote.address();
  }

  @Override
  public String remoteHost() {
    return remote.host();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    wire.end("closed by this side");
    inbox.discard();
    received.drop();
    wire.onLoop(() -> wire.finished().addListener(done -> release()));
  }

  private void release() {
    account.close();
    forget.accept(this);
  }
}
