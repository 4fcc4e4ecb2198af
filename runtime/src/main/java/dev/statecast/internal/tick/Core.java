package dev.statecast.internal.tick;

import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Ancestry;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.authority.Differ;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.call.CallValues;
import dev.statecast.internal.call.Events;
import dev.statecast.internal.call.Inbox;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.call.Rpcs;
import dev.statecast.internal.channel.ChannelDirectory;
import dev.statecast.internal.encoding.Encodings;
import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.net.Admission;
import dev.statecast.internal.net.ConnectionIds;
import dev.statecast.internal.net.Handshake;
import dev.statecast.internal.net.Network;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.net.SchemaExchange;
import dev.statecast.internal.receive.Disconnects;
import dev.statecast.internal.receive.FrameApplier;
import dev.statecast.internal.receive.FrameDecoder;
import dev.statecast.internal.receive.PropertyWriter;
import dev.statecast.internal.receive.Receiver;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.send.FrameWriter;
import dev.statecast.internal.send.Sender;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.spi.Link;

/** Builds the parts that every world has, each from those before it. Only wiring holds one. */
public class Core {
  public final Environment env;
  public final Actors actors;
  public final Channels channels;
  public final ReferenceTracker targets;
  public final Factories factories;
  public final Callbacks callbacks;
  public final Peers peers;
  public final NetIds netIds;
  public final VisibilityFilter visibility;
  public final ConnectionIds connectionIds;
  public final Admission admission;
  public final Handshake handshake;
  public final Network network;
  public final Families families;
  public final Dormancy dormancy;
  public final AbsentReferences absentReferences;
  public final FirstValues firstValues;
  public final Authority authority;
  public final Components components;
  public final Ancestry ancestry;
  public final Outbox outbox;
  public final Inbox inbox;
  public final Events events;
  public final Rpcs rpcs;
  public final Sender sender;
  public final Replicas replicas;
  public final FrameApplier applier;
  public final Disconnects disconnects;
  public final ChannelDirectory directory;
  public final TickLoop loop;

  @SuppressWarnings("this-escape") // No peer is made before the world listens or dials.
  public Core(SchemaModel schema, Settings settings) {
    env = new Environment(schema, settings.limits(), settings.nanoClock());
    actors = new Actors(env);
    channels = new Channels(env, actors);
    targets = new ReferenceTracker(env, actors);
    factories = new Factories(env, actors);
    callbacks = new Callbacks(env);

    Encodings encodings = new Encodings(env, settings.packs());
    Journals journals = new Journals(env, encodings, channels);

    peers = new Peers(env, channels, encodings, this::newPeer);
    netIds = new NetIds(env, peers.all, settings.connectionId(), settings.connectionIdCount());
    visibility = new VisibilityFilter(env, netIds);
    connectionIds = new ConnectionIds(env, actors, netIds, peers);
    admission = new Admission(env);
    SchemaExchange schemas = new SchemaExchange(env, factories);
    handshake =
        new Handshake(
            env, channels, netIds, callbacks, encodings, peers, connectionIds, admission, schemas);
    network = new Network(handshake, settings.transports(), settings.conditions());

    firstValues = new FirstValues(env, actors, targets);
    Differ differ = new Differ(env, actors, channels, targets, journals, settings.diffThreads());
    authority = new Authority(env, actors, channels, targets, netIds, peers, differ, factories);
    families = authority.families;
    dormancy = authority.dormancy;
    absentReferences = authority.absentReferences;
    components = authority.components;
    ancestry = new Ancestry(env, actors, components);

    CallValues.Scope scope = new CallValues.Scope(env, actors, components);
    outbox = new Outbox(actors, visibility, peers.memory);
    inbox = new Inbox(scope, outbox);
    events = new Events(scope, callbacks, peers, outbox);
    rpcs = new Rpcs(env, scope, callbacks, visibility, outbox, inbox);
    authority.hooks.add(outbox);
    inbox.handle(CallKind.EVENT, events);
    inbox.handle(CallKind.RPC, rpcs);

    FrameWriter frames = new FrameWriter(env, actors, channels, visibility, journals);
    sender = new Sender(env, peers, authority, outbox, frames);
    replicas = new Replicas(env, actors, admission, connectionIds);
    PropertyWriter writer = new PropertyWriter(env, actors, targets, factories);
    applier =
        new FrameApplier(
            env, actors, targets, factories, callbacks, authority, inbox, replicas, writer);
    disconnects = new Disconnects(env, channels, callbacks, peers, handshake, authority, applier);
    FrameDecoder decoder = new FrameDecoder(channels, encodings, inbox, replicas);
    Receiver receiver = new Receiver(env, peers, handshake, inbox, decoder, applier, disconnects);
    directory = new ChannelDirectory(env, actors, channels, peers, outbox, inbox);
    peers.hooks.add(directory);
    loop = new TickLoop(this, receiver);
  }

  private Peer newPeer(Link link, boolean dialled) {
    return new PeerConnection(peers, link, dialled, sender, directory);
  }
}
