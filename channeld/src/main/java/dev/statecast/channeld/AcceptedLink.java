package dev.statecast.channeld;

import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.SharedParts;
import dev.statecast.spi.SharingLink;
import dev.statecast.transport.shared.MemoryBudget;

/** The server's end. */
final class AcceptedLink extends VirtualLink implements SharingLink {
  private static final long CONFIRM_MILLIS = 10_000;

  /** After this many frames, a link that had too little quota tries to share one more part. */
  private static final int FRAMES_PER_PART = 16;

  /** The dialler's connection id in the gateway. */
  final int peer;

  private final Host host;
  private final boolean overKcp;
  private final long confirmBy;
  private final MemoryBudget.Account account;
  private long heldBytes;
  private long heardAt;
  private int maxSharedParts = Groups.MAX_CHANNELS;
  private int framesSinceChange;
  private boolean confirmed;
  private boolean peerGone;

  AcceptedLink(Host host, int peer, int id, boolean overKcp, int maxMessageBytes) {
    super(host.gateway, new Inflow(maxMessageBytes, /* fromServer= */ false));
    this.host = host;
    this.peer = peer;
    this.id = id;
    this.overKcp = overKcp;
    confirmBy = gateway.now() + CONFIRM_MILLIS;
    // The gateway does not say which peers are of one host.
    account = gateway.budget.open("");
    account.onEviction(this::evict);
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
      int count = length <= Window.BYTES ? partsToShare(length, parts) : 0;
      if (count > 0 && out.reserve()) {
        host.groups.hold(this, frame, length, parts, count);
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
    heardAt = gateway.now();
    if (note.kind == Note.ACK) {
      out.quota.setShare(note.items.hasMore() ? note.items.varint() : Quota.NONE);
    }
    if (confirmed) {
      boolean useful = super.take(channel, note);
      afterTraffic();
      return useful;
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
  void afterTraffic() {
    long change = in.heldBytes() + out.queuedBytes() - heldBytes;
    heldBytes += change;
    account.add(change);
  }

  @Override
  void release() {
    account.close();
    host.forget(this);
    // A client that has confirmed its link always ends it too.
    if (overKcp && confirmed && !peerGone && !in.hasEnded()) {
      boolean silent = gateway.now() - heardAt >= LINGER_MILLIS;
      host.vanished.suspect(peer, silent && out.quota.isWholeSocket());
    }
  }

  private void evict(String reason) {
    in.discard();
    end(reason);
  }

  /**
   * How many of a frame's parts may come as broadcasts, each of which is a message more. The number
   * falls fast and rises slowly, since a change of subscriptions costs messages too.
   */
  private int partsToShare(int length, SharedParts parts) {
    if (++framesSinceChange == FRAMES_PER_PART) {
      framesSinceChange = 0;
      maxSharedParts = Math.min(maxSharedParts + 1, Groups.MAX_CHANNELS);
    }
    int count = Math.min(parts.count(), maxSharedParts);
    while (count > 0
        && !out.quota.allowsSharing(host.groups.mostMessages(this, length, parts, count))) {
      count /= 2;
      maxSharedParts = count;
      framesSinceChange = 0;
    }
    return count;
  }
}
