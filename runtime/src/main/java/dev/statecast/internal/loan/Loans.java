package dev.statecast.internal.loan;

import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Dormancy;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.ConnectionHook;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.net.Peers;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.ActorProperty;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.NetIds;
import dev.statecast.internal.state.ReferenceTarget;
import dev.statecast.internal.state.ReferenceTracker;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.TickHook;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Hands authority to a peer and back. The lender keeps the actor in its channels, as a replica, so
 * observers notice nothing. Being in a peer's loan channel is what makes that peer the authority,
 * and its changes come back through its return channel. Each side stops writing before it tells the
 * other to start.
 */
public final class Loans implements ActorHook, ConnectionHook, TickHook {
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final ReferenceTracker targets;
  private final NetIds netIds;
  private final Callbacks callbacks;
  private final VisibilityFilter visibility;
  private final Peers peers;
  private final Families families;
  private final Dormancy dormancy;
  private final AbsentReferences absentReferences;
  private final Authority authority;
  private final Outbox outbox;
  private final Replicas replicas;
  private final Recalls recalls;
  private final LoanCalls calls;
  private final AddedComponents added;

  /** Builds the package's parts, and installs them in the core. */
  public Loans(Core core) {
    env = core.env;
    actors = core.actors;
    channels = core.channels;
    targets = core.targets;
    netIds = core.netIds;
    callbacks = core.callbacks;
    visibility = core.visibility;
    peers = core.peers;
    families = core.families;
    dormancy = core.dormancy;
    absentReferences = core.absentReferences;
    authority = core.authority;
    outbox = core.outbox;
    replicas = core.replicas;
    recalls = new Recalls(env.limits.recallTimeout().toNanos());
    calls = new LoanCalls(peers, core.rpcs, recalls);
    added =
        new AddedComponents(
            env, actors, channels, core.factories, families, core.firstValues, authority, replicas);
    var incoming = new IncomingLoans(actors, callbacks, core.components, replicas, this);
    core.components.rule = added;
    core.inbox.routers.add(calls);
    List.of(CallKind.RECALL, CallKind.RETURN, CallKind.DESPAWN)
        .forEach(kind -> core.inbox.handle(kind, (from, call, none) -> deliver(from, call)));
    replicas.reserved[ChannelState.AUTHORITY_ID] = incoming;
    replicas.reserved[ChannelState.HOME_ID] = added;
    replicas.hooks.add(added);
    replicas.hooks.add(incoming);
    targets.listeners.add(this::tellOfDeath);
    authority.hooks.add(this);
    peers.hooks.add(this);
    core.loop.hooks.add(this);
  }

  static Peer borrowerOf(ActorRecord lent) {
    return (Peer) Objects.requireNonNull(lent.source());
  }

  public void handOver(Object actor, Connection connection) {
    env.checkNotDiffing();
    env.checkReplicates("handOver");
    Peer peer = peers.requireOwn(connection);
    actors.requireMine(actor);
    ActorRecord root = actors.requireRoot(actor);
    if (root.home() == null) {
      lend(root, peers.requireOpen(peer));
    } else if (((Peer) root.home()).publicConnection() == peer) {
      handBack(root, root.home());
    } else {
      throw new IllegalArgumentException(
          root + " was handed to this world by " + root.home() + ", and can only go back there");
    }
  }

  public void recall(Object actor) {
    ActorRecord root = actors.requireRoot(actor);
    if (root.isDelegated) {
      if (!recalls.isRecalled(root)) {
        recalls.add(root);
        postEnding(root, borrowerOf(root), Call.about(CallKind.RECALL, root.netId));
      }
    } else if (root.replica != null) {
      throw new IllegalArgumentException(root + " was not handed over by this world");
    }
  }

  /** Takes back what a borrower has not returned in time, with the last values that have come. */
  @Override
  public void afterReceive() {
    calls.expire();
    if (recalls.isEmpty()) {
      return;
    }
    for (ActorRecord root : recalls.overdue(env.nowNanos)) {
      revoke(root);
    }
  }

  /** Takes an actor back at once, if it is lent. */
  public void revoke(ActorRecord root) {
    if (root.isDelegated && root.isPresent()) {
      Peer borrower = borrowerOf(root);
      announceReturn(takeBack(root.family(), borrower), borrower, /* firstUnread= */ 0);
    }
  }

  @Override
  public void worldClosed() {
    calls.dropAll();
  }

  @Override
  public void despawning(ActorRecord top) {
    if (top.home() != null) {
      tell(top.home(), CallKind.DESPAWN, top.netId);
    }
  }

  /** Tells the peers that write an actor's holders of its despawn, which they may not see. */
  private void tellOfDeath(ReferenceTarget target, boolean hasDied) {
    if (!hasDied || target.holders == null) {
      return;
    }
    int netId = target.netId;
    Set<Peer> writers = new LinkedHashSet<>();
    for (ActorRecord holder : target.holders) {
      Peer writer = holder.replica == null ? null : (Peer) holder.replica.upstream;
      if (writer != null
          && (holder.isDelegated || !writer.isTrusted())
          && !writer.hasPrefix(NetId.connectionId(netId))) {
        writers.add(writer);
      }
    }
    if (!writers.isEmpty()) {
      outbox.post(List.copyOf(writers), Call.about(CallKind.DESPAWN, netId), null);
    }
  }

  void tell(Remote peer, CallKind kind, int netId) {
    outbox.post(peer, Call.about(kind, netId), null);
  }

  private void postEnding(ActorRecord root, Remote peer, Call ending) {
    outbox.post(peer, ending, null);
    LateAnswers.posted(root, ending);
  }

  /** Becomes the authority of an offered replica whose values have been written, or declines it. */
  void borrow(ActorRecord record) {
    Remote lender = record.replica == null || !record.isPresent() ? null : record.replica.upstream;
    // An object that lacks a value would overwrite its home's.
    if (lender != null
        && (record.actor == null || Objects.requireNonNull(record.replica).lacksAssetsIn != null)) {
      tell(lender, CallKind.RETURN, record.netId);
    } else if (lender != null) {
      record.relations().home = lender;
      startWriting(record);
      absentReferences.keepStored(record);
      record.relations().homeStamp = env.context.stamp++;
      channels.addAlone(record, LoanState.of(lender).returnChannel(channels));
    }
  }

  /** The lender has taken an actor out of its loan channel. */
  void withdraw(Peer lender, int netId) {
    ActorRecord record = actors.present(netId);
    if (record == null || record.isDelegated || record.source() != lender) {
      return;
    }
    LateAnswers.ended(record);
    endLoan(record, lender);
    // The lender sends the components that were added here under other NetIds.
    for (ActorRecord each : record.family()) {
      if (each.isPresent()
          && each.source() == lender
          && netIds.isOwnPrefix(NetId.connectionId(each.netId))) {
        endLoan(each, lender);
        replicas.depart(each, DespawnReason.DESTROYED);
        netIds.free(each.netId);
      }
    }
  }

  private void endLoan(ActorRecord record, Peer lender) {
    if (record.home() != null) {
      // The game may have written the object since the last send, which no row shows.
      stopWriting(record, lender).rewrites = true;
    }
    channels.removeAlone(record, LoanState.of(lender).returns);
  }

  private void deliver(Peer from, Call call) {
    ActorRecord record = actors.record(call.netId);
    if (record == null) {
      if (call.kind == CallKind.DESPAWN) {
        absentReferences.forget(call.netId, from);
      }
    } else if (call.kind == CallKind.RECALL && record.home() == from) {
      callbacks.announceHandOver(handBack(record, from), null);
    } else if (call.kind == CallKind.RETURN && record.isDelegatedTo(from)) {
      if (!LateAnswers.isOfEarlierLoan(record, call.ack)) {
        announceReturn(takeBack(record.family(), from), from, call.sequence);
      }
    } else if (call.kind == CallKind.DESPAWN && record.isDelegatedTo(from)) {
      for (ActorRecord each : record.family()) {
        if (each.isDelegated && each.isPresent()) {
          callbacks.despawned.run(each, DespawnReason.DESTROYED);
        }
      }
      if (record.isPresent()) {
        authority.despawn(record);
      }
    }
  }

  /** Takes back what a closed connection had, and gives up what it had lent. */
  @Override
  public void closed(Peer peer) {
    LoanState state = LoanState.of(peer);
    if (state.returns != null) {
      state.returns.occupants().forEach(record -> withdraw(peer, record.netId));
    }
    if (state.loans != null) {
      added.discardArriving();
      Set<ActorRecord> lent = new LinkedHashSet<>();
      for (ActorRecord record : state.loans.occupants()) {
        if (!lent.contains(record)) {
          lent.addAll(record.root().family());
        }
      }
      List<ActorRecord> back = takeBack(List.copyOf(lent), peer);
      back.forEach(this::forgetStored);
      announceReturn(back, peer, /* firstUnread= */ 0);
    }
  }

  @Override
  public void released(Peer peer) {
    LoanState state = LoanState.of(peer);
    Stream.of(state.loans, state.returns).filter(Objects::nonNull).forEach(channels::close);
  }

  private void lend(ActorRecord root, Peer peer) {
    if (peer.closeReason() != null) {
      throw new IllegalStateException(peer + " is closed: " + peer.closeReason());
    }
    peer.checkMaySee(root.partition());
    authority.components.update(root);
    // That may have made it a component of another.
    actors.requireRoot(root.actor());
    List<ActorRecord> family = new ArrayList<>(root.family());
    family.removeIf(ActorRecord::isNeverSent);
    if (family.isEmpty()) {
      throw new IllegalArgumentException(root + " is server-only, so it cannot be handed over");
    }
    for (ActorRecord record : family) {
      checkComponentsTravel(record);
      if (peer.dialled && !visibility.isTakenBy(peer, record)) {
        throw new IllegalArgumentException(
            peer + " does not accept " + record + "; it must call World.accept first");
      }
    }
    family.forEach(authority.differ::captureNow);
    for (ActorRecord record : family) {
      record.isDelegated = true;
      peer.delegatedCount++;
      peer.actorMemory.addDelegated(record);
      stopWriting(record, peer).awaitsDelegate = true;
      LateAnswers.lent(record, peer);
      channels.addAlone(record, LoanState.of(peer).loanChannel(channels));
    }
    env.context.stamp++;
  }

  /** A component that stayed home would come back as null, and be despawned. */
  private static void checkComponentsTravel(ActorRecord holder) {
    for (ActorRecord child : holder.children()) {
      Condition heldAs = child.heldAs();
      if (heldAs != null && heldAs != Condition.SERVER_ONLY && child.isNeverSent()) {
        throw new IllegalArgumentException(
            holder
                + " cannot be handed over: it holds the server-only "
                + child
                + " in a property that is sent; make that property SERVER_ONLY");
      }
    }
  }

  private List<ActorRecord> handBack(ActorRecord root, Remote lender) {
    authority.components.update(root);
    List<ActorRecord> family = new ArrayList<>(root.family());
    family.removeIf(record -> record.home() != lender);
    family.forEach(authority.differ::captureNow);
    family.forEach(record -> stopWriting(record, lender));
    Call returned = Call.about(CallKind.RETURN, root.netId);
    returned.sequence = LoanState.of(lender).lastSequenceRead + 1;
    postEnding(root, lender, returned);
    env.context.stamp++;
    return family;
  }

  private List<ActorRecord> takeBack(List<ActorRecord> records, Peer borrower) {
    List<ActorRecord> back = new ArrayList<>(records);
    back.removeIf(record -> !record.isDelegatedTo(borrower));
    for (ActorRecord record : back) {
      record.isDelegated = false;
      borrower.delegatedCount--;
      borrower.actorMemory.remove(record);
      recalls.remove(record);
      LateAnswers.ended(record);
      borrower.noteAlreadyHeld(record);
      startWriting(record);
      channels.removeAlone(record, LoanState.of(borrower).loans);
      families.recheck(record);
      // Any other world sees every living actor, so a target that it lacks has been despawned.
      if ((env.hasPartners || borrower.isTrusted()) && !borrower.isInsideFrame) {
        absentReferences.keepStored(record);
      }
    }
    return added.renumber(back, borrower);
  }

  /** Makes this world the authority of a replica. */
  private void startWriting(ActorRecord record) {
    actors.queueIfSteady(record);
    record.replica = null;
    dormancy.markAwake(record);
    channels.refilter(record);
  }

  /** Makes an actor a replica of the peer that is to write it. */
  private Replica stopWriting(ActorRecord record, Remote writer) {
    outbox.leaving(record);
    Replica replica = new Replica(writer, record.model().views);
    replica.enter(ChannelState.AUTHORITY_ID);
    replica.owned = true;
    replica.appliedStamp = env.context.stamp;
    record.replica = replica;
    record.relations().home = null;
    replica.rewritesReferences = true;
    actors.queue(record, replica);
    record.table.handOver(record);
    targets.track(record);
    absentReferences.release(record);
    channels.refilter(record);
    return replica;
  }

  /** A bad last frame may have left half a value in the rows. The object has the last good one. */
  private void forgetStored(ActorRecord record) {
    for (ActorProperty property : ActorProperty.of(record, view -> view.ownerFields)) {
      if (property.field().words == 0) {
        record.layer(property.layer()).setZero(record.row, property.field(), env.context);
      }
    }
  }

  /** The calls that have waited are older than any that a callback makes. */
  private void announceReturn(List<ActorRecord> records, Peer borrower, long firstUnread) {
    calls.afterReturn(borrower, firstUnread);
    callbacks.announceHandOver(records, borrower);
  }
}
