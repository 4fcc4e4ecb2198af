package dev.statecast.internal.tracking;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.state.CloseCause;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickLoop;
import dev.statecast.internal.wire.MalformedException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Applies the frames that the game has carried, as if a server had sent them. */
public final class IncomingFrames {
  private final Environment env;
  private final Peers peers;
  private final TickLoop loop;
  private final MessageQueues link = new MessageQueues();
  private @Nullable Peer tracker;
  private boolean isApplying;

  public IncomingFrames(Core core) {
    env = core.env;
    peers = core.peers;
    loop = core.loop;
  }

  public void apply(@Nullable TrackedFrame frame, byte[] states) {
    if (frame == null) {
      throw new IllegalArgumentException(
          "the message is not a ChangeTracker's; Replicator.apply takes states that were filled by hand");
    } else if (isApplying) {
      throw new IllegalStateException("a callback cannot call apply()");
    }
    Peer from = frame.base() == 0 ? restart(frame.welcome()) : requireNext(frame);
    link.arriving.add(frame.join(states));
    isApplying = true;
    try {
      loop.tick(/* receives= */ true, /* sends= */ false);
    } finally {
      isApplying = false;
      link.arriving.clear();
      link.sent.clear();
    }
    if (from.closeReason() != null) {
      throw new IllegalArgumentException(from.closeReason());
    }
  }

  private Peer restart(byte[] welcome) {
    HandshakeMessage greeting;
    try {
      greeting = HandshakeMessage.read(welcome, 0, welcome.length);
    } catch (MalformedException e) {
      throw new IllegalArgumentException("the message is malformed: " + e.getMessage(), e);
    }
    if (!greeting.isDescribed() && !Arrays.equals(greeting.fingerprint, env.schema.fingerprint)) {
      throw new IllegalArgumentException(
          "the tracker's schema differs from this one; only a lock file lets different builds talk");
    }
    if (tracker != null) {
      tracker.ended(CloseCause.STALE, "a first message has come");
    }
    link.arriving.add(welcome);
    tracker = peers.add(link, /* dialled= */ true);
    return tracker;
  }

  /** One message may serve many sets, of which some have started from a later first message. */
  private Peer requireNext(TrackedFrame frame) {
    if (tracker == null || tracker.closeReason() != null) {
      throw new IllegalArgumentException("a recipient's first message must be applied first");
    }
    long applied = tracker.session.applied;
    if (frame.base() > applied || frame.tick() <= applied) {
      throw new IllegalArgumentException(
          "the message of tick "
              + frame.tick()
              + " follows that of tick "
              + frame.base()
              + ", but the last one applied was of tick "
              + applied
              + "; each must arrive once, and in order");
    }
    return tracker;
  }
}
