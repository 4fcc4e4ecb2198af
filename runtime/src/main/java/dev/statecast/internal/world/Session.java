package dev.statecast.internal.world;

import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import dev.statecast.spi.SharingLink;
import org.jspecify.annotations.Nullable;

/** The messages of one connection, over a link that may drop and be replaced by another. */
final class Session {
  /**
   * A peer that keeps its frames for a resume is told that they have come after this many bytes.
   */
  private static final int ACK_BYTES = 64 << 10;

  /** Datagrams that go unanswered for this long may not be getting through at all. */
  private static final long DATAGRAM_PATIENCE_NANOS = 1_000_000_000;

  private static final long NEVER = Long.MAX_VALUE;

  final Tally tally = new Tally();
  final Heartbeat heartbeat;
  final PlaybackClock playback = new PlaybackClock();
  Link link;

  /** Null unless the connection can resume. */
  @Nullable Resumption resumption;

  /** The last of the peer's ticks that was applied here. */
  long applied;

  /** The last of our ticks that the peer has applied. */
  long acked;

  /** Null unless it is a server that has limits on this world. */
  @Nullable Pace pace;

  /** The bytes in the link and those kept for a resume, when they were last looked at. */
  long waitingBytes;

  private final Peer peer;
  private final Engine engine;
  private @Nullable Allowance messagesIn;
  private @Nullable Allowance bytesIn;
  private long lastTick;
  private long lastStreamTick;
  private long datagramsUnansweredSince = NEVER;
  private boolean owesDatagramAck;
  private long bytesUnacked;
  private boolean hasEarned;
  private long progressNanos;

  Session(Peer peer, Link link) {
    this.peer = peer;
    this.link = link;
    engine = peer.engine;
    long now = peer.startedNanos;
    heartbeat = new Heartbeat(engine.limits, now);
    progressNanos = now;
    if (peer.dialled) {
      pace = new Pace(new Greeting(), engine.limits, now);
    } else {
      messagesIn = new Allowance(engine.limits.maxClientMessagesPerSecond(), 1, now);
      bytesIn = new Allowance(engine.limits.maxClientBytesPerSecond(), 1, now);
    }
  }

  /** For a peer that dialled in and has proved to be a server. */
  void liftLimits() {
    messagesIn = null;
    bytesIn = null;
  }

  boolean isSuspended() {
    return resumption != null && resumption.suspended;
  }

  /** False between the loss of a link and the next try. */
  boolean hasLink() {
    if (peer.rejoin != null) {
      return peer.rejoin.redialler.isDialling();
    }
    return resumption == null || !resumption.suspended || resumption.isDialling();
  }

  /** The link has ended with no goodbye, or has fallen silent. */
  void lost(String reason) {
    if (peer.rejoin != null) {
      peer.rejoin.fail(reason);
    } else if (resumption == null || peer.step != Peer.Step.DONE) {
      peer.abort(reason);
    } else if (peer.closeReason() == null) {
      link.close();
      resumption.suspend(reason);
    }
  }

  boolean isFull() {
    return link.queuedBytes() > engine.limits.maxQueuedBytes()
        || (resumption != null && resumption.backlog.size() > engine.limits.maxUnackedBytes());
  }

  void noteWaitingBytes() {
    waitingBytes = link.queuedBytes() + (resumption == null ? 0 : resumption.backlog.size());
  }

  /** Looks whether the peer has taken anything since {@link #noteWaitingBytes}. */
  void noteProgress() {
    long before = waitingBytes;
    noteWaitingBytes();
    if (waitingBytes < before || waitingBytes == 0) {
      progressNanos = engine.nowNanos;
    }
  }

  /** Whether the peer has taken nothing for a third of the horizon. */
  boolean isStalled() {
    return engine.nowNanos - progressNanos > engine.limits.horizon().toNanos() / 3;
  }

  /** Whether a message now would stay within the peer's rate. Call it once in each send. */
  boolean keepsPace() {
    if (pace != null) {
      pace.earn(engine.nowNanos);
    }
    return pace == null || pace.affordsMessage();
  }

  void send(WireWriter message) {
    send(message.array(), 0, message.size());
  }

  void send(byte[] bytes, int offset, int length) {
    try {
      link.send(bytes, offset, length);
      countSent(length);
    } catch (RuntimeException e) {
      peer.ended("the transport failed: " + e);
    }
  }

  /**
   * Finishes and sends a frame.
   *
   * @param mayBeLost whether it has no enter, leave or reliable call
   * @return whether it went on the stream
   */
  boolean sendFrame(WireWriter frame, long tick, boolean mayBeLost, Sharing sharing) {
    lastTick = tick;
    if (sharing.parts.isCommon()) {
      // An acknowledgement would make it this peer's alone. Heartbeats carry one.
      writeTime(frame);
    } else {
      writeTimeAndAck(frame);
    }
    if (mayBeLost && engine.nowNanos - DATAGRAM_PATIENCE_NANOS < datagramsUnansweredSince) {
      int size = frame.size();
      frame.varint64Field(FrameField.BASE, lastStreamTick);
      if (sendDatagram(frame)) {
        datagramsUnansweredSince = Math.min(datagramsUnansweredSince, engine.nowNanos);
        return false;
      }
      frame.truncate(size);
    }
    if (frame.size() > peer.maxFrameBytes) {
      peer.abort(
          "a frame of "
              + frame.size()
              + " bytes is past the receiver's limit of "
              + peer.maxFrameBytes
              + (peer.dialled ? " (Limits.maxClientFrameBytes)" : " (Limits.maxFrameBytes)"));
      return true;
    }
    lastStreamTick = tick;
    datagramsUnansweredSince = NEVER;
    if (resumption != null) {
      resumption.backlog.add(tick, frame);
    }
    if (sharing.hasParts()) {
      sharing.send((SharingLink) link, frame);
      countSent(frame.size());
    } else {
      send(frame);
    }
    return true;
  }

  /** Sends a frame with no tick, if there is a ping, an answer or an acknowledgement to give. */
  void sendHeartbeat(WireWriter scratch) {
    boolean needsStream = heartbeat.isDue(engine.nowNanos) || bytesUnacked > ackBytes();
    if (needsStream || (owesDatagramAck && (pace == null || pace.affordsMessage()))) {
      scratch.truncate(0);
      writeTimeAndAck(scratch);
      heartbeat.write(scratch, engine.nowNanos);
      if (needsStream || !sendDatagram(scratch)) {
        send(scratch);
      }
    }
  }

  /** Stands for a receive in which this world leaves the link unread. The peer is not to blame. */
  void skipReceiving() {
    heartbeat.heard(engine.nowNanos);
    if (messagesIn != null && bytesIn != null) {
      messagesIn.saveUp(engine.nowNanos);
      bytesIn.saveUp(engine.nowNanos);
    }
  }

  void startReceiving() {
    hasEarned = false;
  }

  /** Only once something comes, so that the allowances see a silence as one long pause. */
  private void earnOnce() {
    if (!hasEarned && messagesIn != null && bytesIn != null) {
      hasEarned = true;
      messagesIn.earn(engine.nowNanos);
      bytesIn.earn(engine.nowNanos);
    }
  }

  void countReceived(int length) {
    tally.messagesReceived++;
    tally.bytesReceived += length;
    heartbeat.heard(engine.nowNanos);
    earnOnce();
    spendMessages(1);
    if (bytesIn != null && !bytesIn.spend(length)) {
      throw new MalformedException(
          "more than "
              + engine.limits.maxClientBytesPerSecond()
              + " bytes a second (Limits.maxClientBytesPerSecond)");
    }
  }

  /** Takes a frame's header, and returns whether the rest is to be applied. */
  boolean admits(FrameHeader header, int length, boolean isDatagram) {

    takeAck(header.ack);
    heartbeat.take(header, engine.nowNanos);
    if (header.tick == FrameHeader.ABSENT
        || (isDatagram && (header.base > applied || header.tick <= applied))) {
      return false;
    }
    if (header.tick > applied && header.timeMicros != FrameHeader.ABSENT) {
      playback.frameArrived(header.timeMicros / 1e3, engine.nowNanos / 1e6);
    }
    applied = Math.max(applied, header.tick);
    owesDatagramAck |= isDatagram;
    bytesUnacked += isDatagram || resumption == null ? 0 : length;
    return true;
  }

  void takeAck(long tick) {
    if (tick > lastTick) {
      throw new MalformedException("tick " + tick + " is acknowledged but was never sent");
    } else if (tick > acked) {
      acked = tick;
      datagramsUnansweredSince = tick == lastTick ? NEVER : engine.nowNanos;
      if (resumption != null) {
        resumption.backlog.dropUpTo(tick);
      }
    }
  }

  private long ackBytes() {
    return Math.min(ACK_BYTES, engine.limits.maxUnackedBytes() / 2);
  }

  void spendMessages(int count) {
    if (messagesIn != null && !messagesIn.spend(count)) {
      throw new MalformedException(
          "more than "
              + engine.limits.maxClientMessagesPerSecond()
              + " messages and calls a second (Limits.maxClientMessagesPerSecond)");
    }
  }

  private void writeTime(WireWriter frame) {
    frame.varint64Field(FrameField.TIME, Math.max(0, engine.nowNanos / 1000));
  }

  private void writeTimeAndAck(WireWriter frame) {
    writeTime(frame);
    if (applied != 0) {
      frame.varint64Field(FrameField.ACK, applied);
    }
    owesDatagramAck = false;
    bytesUnacked = 0;
  }

  private boolean sendDatagram(WireWriter message) {
    if (message.size() > Math.min(link.maxDatagramBytes(), peer.maxFrameBytes)) {
      return false;
    }
    try {
      link.sendDatagram(message.array(), 0, message.size());
      countSent(message.size());
    } catch (RuntimeException e) {
      peer.ended("the transport failed: " + e);
    }
    return true;
  }

  private void countSent(int length) {
    tally.messagesSent++;
    tally.bytesSent += length;
    if (pace != null) {
      pace.spendOnMessage(length);
    }
  }
}
