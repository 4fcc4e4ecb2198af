package dev.statecast.inspector;

import static java.util.stream.Collectors.toSet;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import dev.statecast.inspector.Snapshot.ConnectionName;
import dev.statecast.inspector.Snapshot.Place;
import dev.statecast.inspector.Snapshot.Rules;
import dev.statecast.inspector.Snapshot.SubscriptionCopy;
import dev.statecast.internal.channel.NamedChannel;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.environment.Partition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.probe.LinkReading;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Subscription;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Takes a {@link Snapshot}, on the game's thread. For a page that pauses it copies what any view
 * may ask for, and otherwise only what the query's own needs.
 */
final class Copier {
  /** About how much heap a snapshot's values may take. */
  static final long MAX_VALUE_BYTES = 32 << 20;

  private static final BitSet NO_SLOTS = new BitSet(0);

  private final World world;
  private final Engine engine;
  private final Query query;
  private final Rates rates;
  private final Names names;
  private final boolean isWhole;
  private final @Nullable ActorRecord chosen;

  private final Map<Integer, ConnectionCopy> connections = new HashMap<>();
  private final Map<Integer, ChannelCopy> channels = new HashMap<>();
  private final List<ActorCopy> actors = new ArrayList<>();
  private final Map<Integer, ActorValues> values = new HashMap<>();

  private Copier(World world, Query query, Rates rates) {
    this.world = world;
    this.query = query;
    this.rates = rates;
    engine = Internals.engine(world);
    names = new Names(engine);
    isWhole = query.pause() == Query.Pause.START;
    chosen = engine.actors.record(query.actor());
  }

  static Snapshot take(World world, Query query, Meter meter) {
    // A pause keeps the figures that the page shows, though another second may just have ended.
    Rates rates = query.pause() == Query.Pause.START ? meter.ratesOf(query.after()) : meter.rates();
    return new Copier(world, query, rates).take(meter.seconds(query.after(), rates.second()));
  }

  private Snapshot take(List<Second> seconds) {
    List<Connection> links = engine.probe.links();
    if (isWhole || !query.view().equals("cost")) {
      copyConnections(links);
      copySharedChannels();
      copyActors();
    }
    return new Snapshot(
        new Snapshot.Summary(
            engine.env.schema.name,
            world.connectionId(),
            engine.actors.count(),
            links.size(),
            rates.second(),
            Figure.ofWorld(engine.gauges)),
        seconds,
        engine.env.schema,
        engine.env.isolation != null,
        connections,
        channels,
        actors,
        values);
  }

  private void copyConnections(List<Connection> links) {
    for (Connection link : links) {
      Remote peer = (Remote) link;
      if (isWhole || peer.serial == query.connection()) {
        copyOf(peer);
        peer.subscriptions.forEach(this::copySubscription);
      } else if (query.view().equals("connections")) {
        copyOf(peer);
      }
    }
  }

  private ConnectionCopy copyOf(Remote peer) {
    return connections.computeIfAbsent(peer.serial, key -> read(peer));
  }

  private ConnectionCopy read(Remote peer) {
    LinkReading link = LinkReading.of(peer);
    Rates.Bytes rate = rates.connections().get(peer);
    ConnectionTable.Row row =
        new ConnectionTable.Row(
            names.of(peer),
            peer.remoteAddress(),
            link.isSuspended(),
            link.rttMillis(),
            link.networkRttMillis(),
            rate == null ? null : rate.sent(),
            rate == null ? null : rate.received(),
            peer.queuedBytes(),
            peer.droppedCalls(),
            peer.refusedCalls(),
            Figure.of(peer, engine.gauges));
    return new ConnectionCopy(row, rulesOf(peer, link), new HashMap<>());
  }

  private Rules rulesOf(Remote peer, LinkReading link) {
    BitSet accepted = null;
    if (peer.dialled && !peer.isPartner) {
      accepted = new BitSet();
      for (ClassModel model : engine.env.schema.classes) {
        accepted.set(model.index, peer.accepts(model));
      }
    }
    Set<Integer> withheld =
        peer.withheld.isEmpty()
            ? Set.of()
            : peer.withheld.stream().map(record -> record.netId).collect(toSet());
    return new Rules(
        names.of(peer.partition),
        peer.hasFilter(),
        peer.needsFilter(),
        link.hasBudget(),
        accepted,
        withheld);
  }

  /** Leaves out the closed ones, which linger until their subscribers have been told. */
  private void copySharedChannels() {
    for (ChannelState channel : engine.channels.shared()) {
      if (channel.origin instanceof NamedChannel named && !named.isClosed()) {
        copyChannel(channel, named.name(), named.type());
      } else if (Probe.cellOf(channel) != null) {
        copyChannel(channel, "", "cell");
      }
    }
    int index = query.channelIndex();
    ChannelState asked = channels.containsKey(index) ? engine.channels.byIndex(index) : null;
    if (asked != null) {
      asked.subscriptions.forEach(this::copySubscription);
    }
  }

  private void copyChannel(ChannelState channel, String title, String type) {
    channels.put(
        channel.index,
        new ChannelCopy(
            channel.index,
            channel.isShared(),
            title,
            type,
            Probe.cellOf(channel),
            names.of(channel.partition),
            channel.memberCount(),
            channel.subscriptions.size(),
            rates.channels().get(channel)));
  }

  private void copySubscription(Subscription subscription) {
    ChannelState channel = subscription.channel;
    if (!subscription.peer.isOpen()) {
      return;
    } else if (!channel.isShared()) {
      copyChannel(channel, titleOfPrivate(channel), "private");
    }
    BitSet hidden = subscription.hidden == null ? NO_SLOTS : (BitSet) subscription.hidden.clone();
    BitSet waiting = NO_SLOTS;
    if (subscription.backfill != null) {
      waiting = new BitSet();
      subscription.backfill.addWaitingTo(waiting);
    }
    Long sent = rates.sent(subscription.peer, channel);
    copyOf(subscription.peer)
        .subscriptions()
        .put(
            channel.index,
            new SubscriptionCopy(subscription.membersSince(), hidden, waiting, sent));
  }

  private static String titleOfPrivate(ChannelState channel) {
    return switch (channel.kind) {
      case AUTHORITY -> "Actors handed over to it";
      case HOME -> "Actors borrowed from it";
      default -> "Actors that it owns";
    };
  }

  private void copyActors() {
    List<ActorRecord> records =
        isWhole || query.view().equals("actors")
            ? engine.actors.records()
            : chosen == null ? List.of() : List.of(chosen);
    boolean needsPlaces = isWhole || query.connection() != 0 || query.channelIndex() != 0;
    for (ActorRecord record : records) {
      actors.add(copyOf(record, needsPlaces || record == chosen ? placesOf(record) : List.of()));
    }
    if (chosen != null) {
      values.put(chosen.netId, ActorValues.of(engine, chosen));
      for (ChannelSlot slot = chosen.slots; slot != null; slot = slot.next) {
        slot.channel.subscriptions.forEach(this::copySubscription);
      }
    }
    long room = isWhole ? MAX_VALUE_BYTES : 0;
    for (int i = 0; i < records.size() && room > 0; i++) {
      ActorValues copy = ActorValues.of(engine, records.get(i));
      values.put(records.get(i).netId, copy);
      room -= copy.heapBytes();
    }
  }

  private ActorCopy copyOf(ActorRecord record, List<Place> places) {
    ActorRecord parent = record.parent();
    Partition partition = record.partition();
    return new ActorCopy(
        record.netId,
        record.model(),
        names.of(record),
        parent == null ? 0 : parent.netId,
        nameOf(record.owner()),
        nameOf(record.source()),
        record.replica != null,
        record.heldAs(),
        record.secrecy(),
        partition == null || partition.isPublic() ? "" : names.of(partition),
        places);
  }

  private @Nullable ConnectionName nameOf(@Nullable Remote peer) {
    return peer == null ? null : names.of(peer);
  }

  private static List<Place> placesOf(ActorRecord record) {
    List<Place> places = new ArrayList<>(1);
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      int entered = slot.isShown() ? slot.channel.enteredStamp(slot.index) : 0;
      places.add(new Place(slot.channel.index, slot.index, entered));
    }
    return places;
  }
}
