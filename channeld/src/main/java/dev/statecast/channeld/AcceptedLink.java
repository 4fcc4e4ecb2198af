package dev.statecast.channeld;

import dev.statecast.internal.sharing.SharedParts;
import dev.statecast.internal.sharing.SharingLink;
import dev.statecast.internal.wire.WireWriter;

/** The server's end. */
final class AcceptedLink extends VirtualLink implements SharingLink {
  private static final long CONFIRM_MILLIS = 10_000;

  /** The dialler's connection id in the gateway. */
  final int peer;

  private final Host host;
  private final long confirmBy;
  private boolean confirmed;
  private boolean peerGone;

  AcceptedLink(Host host, int peer, int id, int maxMessageBytes) {
    super(host.gateway, new Inflow(maxMessageBytes, /* fromServer= */ false));
    this.host = host;
    this.peer = peer;
    this.id = id;
    confirmBy = gateway.now() + CONFIRM_MILLIS;
    out.resume();
  }

  /** The gateway does not pass on where a peer dials from. */
  @Override
  public String remoteAddress() {
    return "gateway peer " + Integer.toUnsignedString(peer);
  }

  @Override
  public void sendFrame(byte[] frame, int length, SharedParts parts) {
    synchronized (gateway.lock) {
      if (length <= Window.BYTES && out.reserve()) {
        host.groups.hold(this, frame, length, parts);
      } else {
        send(frame, 0, length);
      }
    }
  }

  @Override
  public void flush() {
    synchronized (gateway.lock) {
      host.groups.flush();
    }
  }

  @Override
  boolean take(int channel, Note note) {
    if (confirmed) {
      return super.take(channel, note);
    }
    confirmed = note.kind == Note.ACK;
    if (confirmed) {
      host.offer(this);
    }
    return confirmed;
  }

  /** A peer that left before it was subscribed is never reported. */
  @Override
  void maintain() {
    super.maintain();
    if (!confirmed && gateway.now() >= confirmBy) {
      end("the peer does not answer");
    }
  }

  boolean isConfirmed() {
    return confirmed;
  }

  /** Ends it without a word, since nothing would arrive. */
  void cut(String reason) {
    peerGone = true;
    end(reason);
  }

  void unsubscribeFrom(int channel) {
    if (!peerGone) {
      gateway.send(Pack.unsubscribe(channel, peer));
    }
  }

  @Override
  void transmit(int channel, WireWriter note) {
    if (!peerGone) {
      gateway.send(Pack.down(channel == Outflow.MAIN ? host.channel() : channel, peer, note));
    }
  }

  @Override
  void beforeEnd() {
    host.groups.leaveAll(this);
    unsubscribeFrom(host.channel());
  }

  @Override
  void release() {
    host.forget(this);
  }
}
