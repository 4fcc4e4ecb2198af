package dev.statecast.internal.tracking;

import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.HandshakeMessage;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.schema.WireNumbers.GreetingField;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickHook;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;

/** Hands each recipient's frame to the game at the end of a send, in place of a transport. */
public final class OutgoingFrames implements TickHook {
  private static final class Recipient {
    final MessageQueues link = new MessageQueues();
    final Peer peer;
    final BiConsumer<TrackedFrame, byte[]> consumer;
    byte[] welcome = {};
    long lastTick;

    Recipient(Peers peers, BiConsumer<TrackedFrame, byte[]> consumer) {
      this.consumer = consumer;
      peer = peers.add(link, /* dialled= */ false);
    }
  }

  private final Environment env;
  private final Peers peers;
  private final Handshake handshake;
  private final List<Recipient> recipients = new ArrayList<>();

  public OutgoingFrames(Core core) {
    env = core.env;
    peers = core.peers;
    handshake = core.handshake;
    core.loop.hooks.add(this);
  }

  /** The consumer is given each frame, and the states that have been taken out of it. */
  public Peer add(BiConsumer<TrackedFrame, byte[]> consumer) {
    Recipient recipient = new Recipient(peers, consumer);
    Peer peer = recipient.peer;
    peer.keepsActors = true;
    HandshakeMessage hello = new HandshakeMessage();
    hello.fingerprint = env.schema.fingerprint;
    hello.maxFrameBytes = env.limits.maxFrameBytes();
    handshake.handle(peer, hello);
    if (!peer.isOpen()) {
      throw new IllegalStateException(peer.closeReason());
    }
    WireWriter welcome = new WireWriter();
    byte[] sent = recipient.link.sent.remove();
    welcome.raw(sent, 0, sent.length);
    // The recipient cannot ask for it, and only under a lock may its schema differ.
    if (env.schema.locked) {
      welcome.stringField(GreetingField.DESCRIPTION, env.schema.description.toString());
    }
    recipient.welcome = welcome.toByteArray();
    recipients.add(recipient);
    return peer;
  }

  @Override
  public void afterTick() {
    // A consumer may add and close recipients.
    for (Recipient recipient : List.copyOf(recipients)) {
      try {
        deliver(recipient);
      } catch (RuntimeException thrown) {
        env.failures.add("a recipient has not taken its message", thrown);
      }
    }
  }

  private void deliver(Recipient to) {
    if (!to.peer.isOpen()) {
      recipients.remove(to);
      // Only a recipient that the world itself has closed is sent a goodbye.
      byte[] last = to.link.sent.peekLast();
      if (last != null && HandshakeMessage.startsLikeOne(last, 0, last.length)) {
        throw new IllegalArgumentException(to.peer.closeReason());
      }
      return;
    }
    for (byte[] sent = to.link.sent.poll(); sent != null; sent = to.link.sent.poll()) {
      WireWriter states = new WireWriter();
      TrackedFrame frame = TrackedFrame.split(sent, to.lastTick, to.welcome, states);
      if (frame != null) {
        to.lastTick = frame.tick();
        to.welcome = new byte[0];
        to.consumer.accept(frame, states.toByteArray());
      }
    }
  }
}
