package dev.statecast.channeld;

import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.transport.shared.MemoryBudget;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One connection to a gateway, and the servers and dialled links that live in it. */
final class Gateway implements Socket.Listener {
  static final long POKE_MILLIS = 5_000;
  static final long SILENCE_MILLIS = 20_000;
  static final long RECONNECT_MILLIS = 500;

  /** A channel whose owner leaves while it is being removed may take its successor with it. */
  private static final long REMOVAL_MILLIS = 100;

  /** The gateway holds back a message that overflows a packet, until another follows it. */
  private static final int NEARLY_FULL_BYTES =
      PacketCodec.MAX_INCOMING_BYTES - Window.PIECE_BYTES - 256;

  final Object lock;
  final MemoryBudget budget;
  private final Address address;
  private final Socket.Opener opener;
  private final LongSupplier clockMillis;
  private final List<Host> hosts = new CopyOnWriteArrayList<>();
  private final List<DialledLink> links = new CopyOnWriteArrayList<>();
  private final Requests requests = new Requests();
  private final Strays strays = new Strays();
  private @Nullable Socket socket;

  /** Our connection id in the gateway; 0 until it has let us in. */
  private int id;

  private int unmatchedEchoes;
  private int lastLinkId;
  private long connectAt;
  private long heardAt;
  private long pokedAt;
  private long busyUntil;
  private boolean compresses;
  private boolean leaving;

  Gateway(
      Object lock,
      MemoryBudget budget,
      Address address,
      Socket.Opener opener,
      LongSupplier clockMillis) {
    this.lock = lock;
    this.budget = budget;
    this.address = address;
    this.opener = opener;
    this.clockMillis = clockMillis;
  }

  /** A server has one link for each peer of the gateway, and none from itself. */
  boolean canCarry(Address wanted, boolean toListen) {
    String name = wanted.name();
    if (!address.hasSameGateway(wanted)
        || (!toListen && hosts.isEmpty() && links.size() >= Quota.MAX_LINKS)) {
      return false;
    } else if (name.isEmpty() && !toListen) {
      return hosts.isEmpty() && links.isEmpty();
    }
    return hosts.stream().noneMatch(host -> host.address.name().equals(name))
        && links.stream().noneMatch(link -> link.mayReach(name));
  }

  Host listen(Address at, int maxMessageBytes) {
    Host host = new Host(this, at, maxMessageBytes);
    hosts.add(host);
    maintain();
    return host;
  }

  DialledLink dial(Address to, int maxMessageBytes) {
    DialledLink link = new DialledLink(this, to, maxMessageBytes);
    links.add(link);
    maintain();
    return link;
  }

  /** Connects, retries and gives up as time passes. */
  void maintain() {
    requests.expire(now());
    hosts.forEach(Host::maintain);
    links.forEach(DialledLink::maintain);
    if (hosts.isEmpty() && links.isEmpty()) {
      if (now() >= busyUntil) {
        disconnect();
      }
    } else if (socket != null) {
      checkPulse();
    } else if (now() >= connectAt) {
      heardAt = now();
      socket = opener.open(address, this);
    }
  }

  /** Closes all that it carries. It is {@link #isDone done} once the goodbyes are answered. */
  void leave() {
    leaving = true;
    links.forEach(DialledLink::close);
    for (Host host : hosts) {
      host.links().forEach(AcceptedLink::close);
      host.close();
    }
    maintain();
  }

  boolean isDone() {
    return socket == null && hosts.isEmpty() && links.isEmpty();
  }

  boolean isReady() {
    return id != 0;
  }

  int id() {
    return id;
  }

  long now() {
    return clockMillis.getAsLong();
  }

  /** Each dialled link's share of the quota. A server's socket is filled by its clients anyway. */
  int share() {
    return hosts.isEmpty() ? Quota.shareAmong(links.size()) : Quota.NONE;
  }

  /** Whether the gateway compresses, and so may drop a full packet that does not shrink. */
  boolean losesPackets() {
    return compresses;
  }

  int newLinkId() {
    return ++lastLinkId;
  }

  void send(Pack pack) {
    if (socket != null) {
      socket.send(pack);
    }
  }

  void request(Pack request, Consumer<Pack> onReply, Runnable onSilence) {
    send(requests.add(request, onReply, onSilence, now()));
  }

  void create(String metadata, IntConsumer onCreated, Runnable onSilence) {
    request(Pack.create(metadata), reply -> onCreated.accept(createdChannel(reply)), onSilence);
  }

  /** The gateway itself removes the channels of a peer that leaves. */
  void remove(int channel) {
    if (!leaving) {
      send(Pack.remove(channel));
      busyUntil = now() + REMOVAL_MILLIS;
    }
  }

  /**
   * The gateway can give one id to two peers that connect at once, and answers then miss one or
   * both. A peer with nothing to lose gets a new id. A server checks its own: it sends itself one
   * note by id and then one by channel, and the second must not come alone.
   */
  void doubtId() {
    if (hosts.isEmpty()
        && now() >= busyUntil
        && links.stream().noneMatch(DialledLink::isAccepted)) {
      disconnect();
      links.forEach(DialledLink::startOver);
    }
    for (Host host : hosts) {
      if (host.isListed()) {
        send(Pack.down(host.channel(), id, echo()));
        send(Pack.up(host.channel(), id, echo()));
      }
    }
  }

  void forget(Host host) {
    hosts.remove(host);
  }

  void forget(DialledLink link) {
    links.remove(link);
  }

  @Override
  public void opened() {
    send(Pack.auth());
  }

  @Override
  public void received(byte[] packet) {
    heardAt = now();
    if (packet.length > NEARLY_FULL_BYTES) {
      send(Pack.poke());
    }
    for (byte[] message : new Fields(packet).repeated(1)) {
      if (socket != null) {
        take(Pack.read(message));
      }
    }
  }

  @Override
  public void lost(String reason) {
    disconnect();
    connectAt = now() + RECONNECT_MILLIS;
    links.forEach(link -> link.fail(reason));
    hosts.forEach(host -> host.lost(reason));
  }

  private void take(Pack pack) {
    switch (pack.type()) {
      case Pack.AUTH -> admitted(pack.fields());
      case Pack.LIST -> requests.answer(pack);
      case Pack.CREATE -> {
        if (!requests.answer(pack) && pack.stub() != 0) {
          remove(createdChannel(pack));
        }
      }
      case Pack.REMOVE, Pack.OWNER_GONE -> {
        int channel = pack.fields().number(1);
        links.forEach(link -> link.channelRemoved(channel));
        hosts.forEach(host -> host.channelRemoved(channel));
      }
      case Pack.UNSUBSCRIBE -> {
        Host host = hostOf(pack);
        if (host != null && pack.stub() == 0) {
          host.peerLeft(pack.fields().number(1));
        }
      }
      case Pack.UP -> takeFromDialler(pack);
      case Pack.DOWN -> takeFromServer(pack.channel(), new Note(pack.fields().bytes(2)));
      case Pack.SHARED -> {
        byte[] piece = pack.fields().bytes(2);
        links.forEach(link -> link.takePiece(pack.channel(), piece));
      }
      default -> {}
    }
  }

  private void admitted(Fields result) {
    id = result.number(2);
    if (result.number(1) != 0 || id == 0) {
      lost("the gateway refused to let this peer in");
      return;
    }
    compresses = result.number(3) == PacketCodec.SNAPPY;
    if (socket != null && compresses) {
      socket.startCompressing();
    }
    maintain();
  }

  private void takeFromDialler(Pack pack) {
    Fields forwarded = pack.fields();
    int peer = forwarded.number(1);
    if (peer == 0) {
      return;
    }
    // No link may have our own id: an owner that unsubscribes itself loses its channel.
    if (peer == id) {
      takeFromOwnId(forwarded.bytes(2));
    } else if (!isOfUse(hostOf(pack), peer, forwarded.bytes(2))
        && strays.isOneTooMany(peer, pack.body().length, now())) {
      send(Pack.disconnect(peer));
    }
  }

  /** Other notes of our own come back when a channel that we dialled has since become ours. */
  private void takeFromOwnId(byte[] payload) {
    if (!Arrays.equals(payload, echo().toByteArray())) {
      return;
    }
    if (unmatchedEchoes > 0) {
      unmatchedEchoes--;
    } else {
      lost("the gateway gave this peer's id to another");
    }
  }

  private static WireWriter echo() {
    return Note.write(Note.ECHO, 0, 0);
  }

  private static boolean isOfUse(@Nullable Host host, int peer, byte[] payload) {
    try {
      return host != null && host.take(peer, Note.fromDialler(payload));
    } catch (MalformedException e) {
      return false;
    }
  }

  private void takeFromServer(int channel, Note note) {
    if (note.kind == Note.ECHO) {
      unmatchedEchoes++;
      return;
    }
    for (DialledLink link : links) {
      if (link.id == note.link) {
        link.take(channel, note);
      }
    }
  }

  private @Nullable Host hostOf(Pack pack) {
    for (Host host : hosts) {
      if (host.owns(pack.channel())) {
        return host;
      }
    }
    return null;
  }

  /** The gateway has no heartbeat of its own. */
  private void checkPulse() {
    if (now() - heardAt >= (isReady() ? SILENCE_MILLIS : Requests.TIMEOUT_MILLIS)) {
      lost("the gateway does not answer");
    } else if (isReady() && now() - Math.max(heardAt, pokedAt) >= POKE_MILLIS) {
      pokedAt = now();
      send(Pack.poke());
    }
  }

  private void disconnect() {
    if (socket != null) {
      socket.close();
    }
    socket = null;
    id = 0;
    unmatchedEchoes = 0;
    requests.clear();
  }

  private static int createdChannel(Pack reply) {
    return reply.fields().number(4);
  }
}
