package dev.statecast.channeld;

import dev.statecast.internal.wire.WireWriter;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The dialler's end. It asks for the list of servers until its own is there, and knocks. */
final class DialledLink extends VirtualLink {
  private static final long LIST_AGAIN_MILLIS = 250;
  private static final long KNOCK_AGAIN_MILLIS = 3_000;

  private final Address address;
  private final long givesUpAt;
  private long nextTry;
  private String problem = "the gateway does not answer";
  private @Nullable Listing server;
  private boolean knocked;
  private boolean accepted;
  private boolean serverGone;
  private long firstSerial;
  private int share;

  DialledLink(Gateway gateway, Address address, int maxMessageBytes) {
    super(gateway, new Inflow(maxMessageBytes, /* fromServer= */ true));
    this.address = address;
    givesUpAt = gateway.now() + address.waitMillis();
  }

  @Override
  public String remoteAddress() {
    return address.toString();
  }

  /** Whether it leads to the server of that name, or may come to. */
  boolean mayReach(String name) {
    String own = accepted && server != null ? server.name() : address.name();
    return own.isEmpty() || own.equals(name);
  }

  @Override
  void maintain() {
    super.maintain();
    if (!isFinished()) {
      updateShare();
    }
    if (accepted || isFinished()) {
      return;
    } else if (gateway.now() >= givesUpAt) {
      fail(problem);
    } else if (knocked && gateway.now() >= nextTry) {
      startOver();
      gateway.doubtId();
    } else if (gateway.isReady() && gateway.now() >= nextTry) {
      nextTry = Long.MAX_VALUE;
      gateway.request(Listing.request(address.name()), this::knock, this::noList);
    }
  }

  @Override
  boolean take(int channel, Note note) {
    if (accepted) {
      return super.take(channel, note);
    } else if (note.kind == Note.ACCEPT) {
      accepted = true;
      firstSerial = note.value;
      // Now the server knows that no broadcast can overtake its answer.
      share = gateway.share();
      sendAck();
      out.resume();
    }
    return accepted;
  }

  boolean isAccepted() {
    return accepted;
  }

  @Override
  int share() {
    return share;
  }

  /** Tells the server if links have come or gone. */
  private void updateShare() {
    if (accepted && share != gateway.share()) {
      share = gateway.share();
      sendAck();
    }
  }

  void startOver() {
    knocked = false;
    nextTry = 0;
  }

  void takePiece(int channel, byte[] piece) {
    if (accepted && server != null && server.key() == Broadcast.keyOf(piece)) {
      receive(() -> in.addPiece(channel, piece, firstSerial));
    }
  }

  void channelRemoved(int channel) {
    if (accepted && server != null && server.channel() == channel) {
      serverGone = true;
      end("the server has left the gateway");
    }
  }

  void fail(String reason) {
    end(accepted ? reason : "cannot connect to " + address + ": " + reason);
  }

  @Override
  void transmit(int channel, WireWriter note) {
    if (accepted && server != null && !serverGone) {
      gateway.send(Pack.up(server.channel(), gateway.id(), note));
    }
  }

  @Override
  void release() {
    gateway.forget(this);
  }

  private void knock(Pack reply) {
    List<Listing> servers = Listing.read(reply);
    if (accepted || isFinished()) {
      return;
    } else if (servers.isEmpty()) {
      problem = "the gateway has no " + (address.name().isEmpty() ? "" : "such ") + "server";
      nextTry = gateway.now() + LIST_AGAIN_MILLIS;
      if (closeReason() != null) {
        fail(problem);
      }
      return;
    }
    server = servers.get(ThreadLocalRandom.current().nextInt(servers.size()));
    problem = "the server does not answer";
    nextTry = gateway.now() + KNOCK_AGAIN_MILLIS;
    knocked = true;
    id = gateway.newLinkId();
    WireWriter open = Note.write(Note.OPEN, id, Integer.toUnsignedLong(server.key()));
    if (address.isKcp()) {
      open.varint(Note.OVER_KCP);
    }
    gateway.send(Pack.up(server.channel(), gateway.id(), open));
  }

  private void noList() {
    problem = "the gateway does not list its channels; start it with Statecast's clients.json";
    nextTry = 0;
  }
}
