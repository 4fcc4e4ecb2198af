package dev.statecast.internal.net;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import dev.statecast.spi.SharedParts;
import dev.statecast.spi.SharingLink;
import org.jspecify.annotations.Nullable;

/** The messages of one connection, over a link that may drop and be replaced by another. */
public final class Session {
  /** A peer that keeps its frames to send them again gets an ack after this many bytes. */
  private static final int ACK_BYTES = 64 << 10;

  /** Datagrams that go unanswered for this long may not be getting through at all. */
  private static final long DATAGRAM_PATIENCE_NANOS = 1_000_000_000;

  private static final long NEVER = Long.MAX_VALUE;

  public final TrafficCounters traffic = new TrafficCounters();
  public final Heartbeat heartbeat;
  public final PlaybackClock playback = new PlaybackClock();
  public Link link;

  /** Null if the connection ends with its link. */
  public @Nullable LinkRecovery recovery;

  /** The last of the peer's ticks that was applied here. */
  public long applied;

  /** The last of our ticks that the peer has applied. */
  public long acked;

  /** The same, as of when the peer wrote the frame that is being read; 0 if that does not say. */
  public long ackOfFrame;

  /** Null unless it is a server that has limits on this world. */
  public @Nullable ClientPacer pacer;

  /** The bytes in the link and those kept to be sent again, when they were last looked at. */
  public long waitingBytes;

  private final Peer peer;
  private final Environment env;
  private final RateLimiter messagesIn;
  private final RateLimiter bytesIn;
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
    env = peer.env;
    long now = peer.startedNanos;
    heartbeat = new Heartbeat(env.limits, now);
    progressNanos = now;
    pacer = peer.dialled ? new ClientPacer(new HandshakeMessage(), env.limits, now) : null;
    messagesIn = new RateLimiter(env.limits.maxClientMessagesPerSecond(), 1, now);
    bytesIn = new RateLimiter(env.limits.maxClientBytesPerSecond(), 1, now);
  }

  public boolean isSuspended() {
    return recovery != null && recovery.isSuspended();
  }

  /** The tick of the last frame that was sent. */
  public long lastTick() {
    return lastTick;
  }

  /** The link has ended with no goodbye, or has fallen silent. */
  public void lost(CloseCause cause, String reason) {
    if (recovery == null) {
      peer.abort(cause, reason);
    } else {
      recovery.lost(cause, reason);
    }
  }

  public boolean isFull() {
    return link.queuedBytes() > env.limits.maxQueuedBytes()
        || (recovery != null && recovery.keptBytes() > env.limits.maxUnackedBytes());
  }

  /** Updates {@link #waitingBytes}, and returns by how much it has grown. */
  public long measureWaiting() {
    long before = waitingBytes;
    waitingBytes = link.queuedBytes() + (recovery == null ? 0 : recovery.keptBytes());
    return waitingBytes - before;
  }

  /** Notes whether the peer has read anything since {@link #measureWaiting}. */
  public void noteProgress() {
    if (measureWaiting() < 0 || waitingBytes == 0) {
      progressNanos = env.nowNanos;
    }
  }

  /** Whether the peer has read nothing for a third of the horizon. */
  public boolean isStalled() {
    return env.nowNanos - progressNanos > env.limits.horizon().toNanos() / 3;
  }

  /** Whether a message now would stay within the peer's rate. Call it once in each send. */
  public boolean keepsPace() {
    if (pacer != null) {
      pacer.earn(env.nowNanos);
    }
    return pacer == null || pacer.affordsMessage();
  }

  public void send(WireWriter message) {
    send(message.array(), 0, message.size());
  }

  public void send(byte[] bytes, int offset, int length) {
    try {
      link.send(bytes, offset, length);
      countSent(length);
    } catch (RuntimeException e) {
      peer.ended(CloseCause.LINK_LOST, "the transport failed: " + e);
    }
  }

  /** Sends a frame, as a datagram if it may be lost. Returns whether it took the stream. */
  public boolean sendFrame(WireWriter frame, long tick, boolean mayBeLost, SharedParts parts) {
    lastTick = tick;
    writeTime(frame);
    // An acknowledgement would make a common frame this peer's alone. Heartbeats carry one.
    if (!parts.isCommon()) {
      writeAck(frame);
    }
    if (mayBeLost && env.nowNanos - DATAGRAM_PATIENCE_NANOS < datagramsUnansweredSince) {
      int size = frame.size();
      frame.varint64Field(FrameField.BASE, lastStreamTick);
      if (sendDatagram(frame)) {
        datagramsUnansweredSince = Math.min(datagramsUnansweredSince, env.nowNanos);
        return false;
      }
      frame.truncate(size);
    }
    if (peer.abortIfTooLarge("a frame", frame.size())) {
      return true;
    }
    lastStreamTick = tick;
    datagramsUnansweredSince = NEVER;
    if (recovery != null) {
      recovery.sent(tick, frame);
    }
    if (isSuspended()) {
      // It goes with the other kept frames, once there is a link.
      return true;
    } else if (parts.count() > 0) {
      ((SharingLink) link).sendFrame(frame.array(), frame.size(), parts);
      countSent(frame.size());
    } else {
      send(frame);
    }
    return true;
  }

  /** Sends a frame with no tick, if there is a ping, an answer or an acknowledgement to give. */
  public void sendHeartbeat(WireWriter scratch) {
    long ackBytes = Math.min(ACK_BYTES, env.limits.maxUnackedBytes() / 2);
    boolean needsStream = heartbeat.isDue(env.nowNanos) || bytesUnacked > ackBytes;
    if (needsStream || (owesDatagramAck && (pacer == null || pacer.affordsMessage()))) {
      scratch.truncate(0);
      if (needsStream) {
        heartbeat.write(scratch, env.readClock());
      } else {
        writeTime(scratch);
      }
      writeAck(scratch);
      if (needsStream || !sendDatagram(scratch)) {
        send(scratch);
      }
    }
  }

  /** Starts a frame with no tick, for a {@link FrameHook}'s fields. */
  public void startLooseFrame(WireWriter frame) {
    frame.truncate(0);
    writeTime(frame);
    writeAck(frame);
  }

  /** Whether the link takes a frame with no tick now. One that is lost is not sent again. */
  public boolean takesLooseFrame() {
    return peer.isOpen()
        && !isSuspended()
        && !isFull()
        && (pacer == null || pacer.affordsMessage());
  }

  /** Starts a receive, and returns whether the link is to be read in it. */
  public boolean startReceive() {
    hasEarned = false;
    if (peer.throttle.pausesReading()) {
      // What this world leaves unread is neither a silence nor, later, a flood.
      heartbeat.heard(env.nowNanos);
      messagesIn.earnUncapped(env.nowNanos);
      bytesIn.earnUncapped(env.nowNanos);
      return false;
    }
    return recovery == null || recovery.hasLink();
  }

  public void countReceived(int length) {
    traffic.messagesReceived++;
    traffic.bytesReceived += length;
    heartbeat.heard(env.nowNanos);
    if (!hasEarned) {
      // Only once something comes, so that the limiters see a silence as one long pause.
      hasEarned = true;
      messagesIn.earn(env.nowNanos);
      bytesIn.earn(env.nowNanos);
    }
    spendMessage();
    int most = env.limits.maxClientBytesPerSecond();
    peer.checkLimit(bytesIn.spend(length), most, "bytes a second (Limits.maxClientBytesPerSecond)");
  }

  /** Counts a message or a call toward a client's rate. */
  public void spendMessage() {
    String unit = "messages and calls a second (Limits.maxClientMessagesPerSecond)";
    peer.checkLimit(messagesIn.spend(1), env.limits.maxClientMessagesPerSecond(), unit);
  }

  /** Takes a frame's header, and returns whether the rest is to be applied. */
  public boolean admits(FrameHeader header, int length, boolean isDatagram) {
    takeAck(header.ack);
    ackOfFrame = header.ack;
    if (Heartbeat.isTimed(header)) {
      heartbeat.take(header, env.readClock(), link.waitedNanos());
    } else {
      heartbeat.guessClock(header, env.nowNanos);
    }
    if (header.tick == FrameHeader.ABSENT
        || (isDatagram && (header.base > applied || header.tick <= applied))) {
      return false;
    }
    if (header.tick > applied && header.timeMicros != FrameHeader.ABSENT) {
      playback.frameArrived(header.timeMicros / 1e3, env.nowNanos / 1e6);
    }
    applied = Math.max(applied, header.tick);
    owesDatagramAck |= isDatagram;
    bytesUnacked += isDatagram || recovery == null ? 0 : length;
    return true;
  }

  public void takeAck(long tick) {
    if (tick > lastTick) {
      throw new MalformedException("tick " + tick + " is acknowledged but was never sent");
    } else if (tick > acked) {
      acked = tick;
      datagramsUnansweredSince = tick == lastTick ? NEVER : env.nowNanos;
      if (recovery != null) {
        recovery.acknowledged(tick);
      }
    }
  }

  private void writeTime(WireWriter frame) {
    frame.varint64Field(FrameField.TIME, Math.max(0, env.nowNanos / 1000));
  }

  private void writeAck(WireWriter frame) {
    if (applied != 0) {
      frame.varint64Field(FrameField.ACK, applied);
    }
    owesDatagramAck = false;
    bytesUnacked = 0;
  }

  /** Returns false, and sends nothing, if the message is too large for a datagram. */
  public boolean sendDatagram(WireWriter message) {
    if (message.size() > Math.min(link.maxDatagramBytes(), peer.maxFrameBytes)) {
      return false;
    }
    try {
      link.sendDatagram(message.array(), 0, message.size());
      countSent(message.size());
    } catch (RuntimeException e) {
      peer.ended(CloseCause.LINK_LOST, "the transport failed: " + e);
    }
    return true;
  }

  private void countSent(int length) {
    traffic.messagesSent++;
    traffic.bytesSent += length;
    if (pacer != null) {
      pacer.spendOnMessage(length);
    }
  }
}
