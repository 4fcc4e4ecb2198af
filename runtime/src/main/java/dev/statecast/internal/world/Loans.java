package dev.statecast.internal.world;

import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ReferenceVisitor;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Hands authority to a peer and back. The lender keeps the actor in its channels, as a replica, so
 * observers notice nothing. Being in a peer's loan channel is what makes that peer the authority,
 * and its changes come back through its return channel. Each side stops writing before it tells the
 * other to start.
 */
public final class Loans {
  final AddedComponents added;

  private final Engine engine;
  private final Recalls recalls;
  private final Actors actors;

  /** Replicas that have entered a loan channel in the frame being applied. */
  private final List<Entry> offered = new ArrayList<>();

  Loans(Engine engine) {
    this.engine = engine;
    actors = engine.actors;
    added = new AddedComponents(engine);
    recalls = new Recalls(engine.limits.recallTimeout().toNanos());
  }

  public void handOver(Object actor, Connection connection) {
    engine.checkNotDiffing();
    Peer peer = engine.network.requireOwn(connection);
    actors.requireMine(actor);
    Entry root = engine.families.requireRoot(actor);
    if (root.lender() == null) {
      lend(root, engine.network.requireOpen(peer));
    } else if (root.lender().face() == peer) {
      handBack(root, root.lender());
    } else {
      throw new IllegalArgumentException(
          root + " was handed to this world by " + root.lender() + ", and can only go back there");
    }
  }

  public void recall(Object actor) {
    Entry root = engine.families.requireRoot(actor);
    if (root.lent) {
      Objects.requireNonNull(root.replica).recalled = true;
      recalls.add(root);
      engine.outbox.post(
          Objects.requireNonNull(root.source()), Call.about(Call.Kind.RECALL, root.netId), null);
    } else if (root.replica != null) {
      throw new IllegalArgumentException(root + " was not handed over by this world");
    }
  }

  /** Takes back what a borrower has not returned in time, with the last values that have come. */
  void endOverdue() {
    if (recalls.isEmpty()) {
      return;
    }
    for (Entry root : recalls.removeOverdue(engine.nowNanos)) {
      if (root.lent && root.isPresent()) {
        Peer borrower = Objects.requireNonNull(root.source());
        welcomeBack(takeBack(root.family(), borrower), borrower, /* firstUnread= */ 0);
      }
    }
  }

  boolean hasBorrowed() {
    for (int i = 0; i < engine.network.peers.size(); i++) {
      Fanout returns = engine.network.peers.get(i).returns;
      if (returns != null && returns.memberCount() > 0) {
        return true;
      }
    }
    return false;
  }

  /** A world that writes a holder may keep a reference to an actor whose end it does not see. */
  void tellOfDeath(int netId, Set<Entry> holders) {
    Set<Peer> writers = new LinkedHashSet<>();
    for (Entry holder : holders) {
      Peer writer = holder.replica == null ? null : holder.replica.upstream;
      if (writer != null
          && (holder.lent || !writer.isTrusted())
          && !writer.hasPrefix(NetId.connectionId(netId))) {
        writers.add(writer);
      }
    }
    if (!writers.isEmpty()) {
      engine.outbox.post(List.copyOf(writers), Call.about(Call.Kind.DESPAWN, netId), null);
    }
  }

  /** Notes a NetId that has entered a peer's loan channel, and its replica if it has one. */
  void offer(Peer lender, int netId, @Nullable Entry entry) {
    if (entry == null) {
      engine.outbox.post(lender, Call.about(Call.Kind.RETURN, netId), null);
      return;
    }
    Replica replica = Objects.requireNonNull(entry.replica);
    replica.rewrites = true;
    actors.queue(entry, replica);
    offered.add(entry);
  }

  /** Becomes the authority of what was offered, now that its values have been written. */
  void takeOffered() {
    for (int i = 0; i < offered.size(); i++) {
      Entry entry = offered.get(i);
      Replica replica = entry.replica;
      if (replica == null || !entry.isPresent()) {
        continue;
      } else if (entry.actor == null) {
        offer(replica.upstream, entry.netId, null);
        continue;
      }
      entry.ties().lender = replica.upstream;
      own(entry);
      engine.absentReferences.keepStored(entry);
      entry.ties().borrowedStamp = engine.context.stamp++;
      engine.channels.seatAlone(entry, replica.upstream.returnChannel());
    }
    for (int i = 0; i < offered.size(); i++) {
      if (offered.get(i).lender() != null) {
        engine.components.adoptBorrowed(offered.get(i));
      }
    }
  }

  /** A borrower has become the authority, or has added a component. Its changes follow. */
  void noteTaken(Peer borrower, int netId, int classNumber) {
    Entry entry = actors.entry(netId);
    if (entry != null && entry.isLentTo(borrower)) {
      Objects.requireNonNull(entry.replica).awaitsBorrower = false;
    } else {
      added.admit(borrower, netId, classNumber);
    }
  }

  void announceTaken() {
    for (int i = 0; i < offered.size(); i++) {
      if (offered.get(i).lender() != null && offered.get(i).isPresent()) {
        engine.callbacks.handedOver.run(offered.get(i), null);
      }
    }
    offered.clear();
  }

  /** The lender has taken an actor out of its loan channel. */
  void withdraw(Peer lender, int netId) {
    Entry entry = actors.entry(netId);
    if (entry != null && entry.isPresent() && !entry.lent && entry.source() == lender) {
      stopWriting(entry, lender);
      added.dropBelow(entry, lender);
    }
  }

  void stopWriting(Entry entry, Peer lender) {
    if (entry.lender() != null) {
      disown(entry, lender);
    }
    engine.channels.unseatAlone(entry, lender.returns);
  }

  void deliver(Peer from, Call call) {
    Entry entry = actors.entry(call.netId);
    if (entry == null) {
      if (call.kind == Call.Kind.DESPAWN) {
        engine.absentReferences.forget(call.netId, from);
      }
    } else if (call.kind == Call.Kind.RECALL && entry.lender() == from) {
      engine.callbacks.announceHandOver(handBack(entry, from));
    } else if (call.kind == Call.Kind.RETURN && entry.isLentTo(from)) {
      welcomeBack(takeBack(entry.family(), from), from, call.sequence);
    } else if (call.kind == Call.Kind.DESPAWN && entry.isLentTo(from)) {
      for (Entry each : entry.family()) {
        if (each.lent && each.isPresent()) {
          engine.callbacks.despawned.run(each, DespawnReason.DESTROYED);
        }
      }
      if (entry.isPresent()) {
        engine.authority.despawn(entry);
      }
    }
  }

  /**
   * Clears what a borrower has put in one layer's component properties and was not given. Back at
   * home it would become a child of the holder, and so its owner's to see and to despawn.
   */
  void clearForeignComponents(Entry holder, ClassModel layer) {
    ReferenceVisitor check =
        handle -> {
          Entry held = actors.entry(handle.netId);
          return held != null && held.source() == holder.source()
              ? ReferenceVisitor.Verdict.KEEP
              : ReferenceVisitor.Verdict.CLEAR;
        };
    for (Field field : layer.componentFields) {
      holder.layer(layer).visitReferences(holder.row, field, check, engine.context);
    }
  }

  boolean isBeingReturnedTo(Peer lender, Entry entry) {
    return lender.returns != null && entry.seatIn(lender.returns) != null;
  }

  /** Takes back what a closed connection had, and gives up what it had lent. */
  void release(Peer peer) {
    if (peer.returns != null) {
      peer.returns.seated().forEach(entry -> withdraw(peer, entry.netId));
    }
    if (peer.loans != null) {
      added.discardArriving();
      Set<Entry> lent = new LinkedHashSet<>();
      for (Entry entry : peer.loans.seated()) {
        if (!lent.contains(entry)) {
          lent.addAll(entry.root().family());
        }
      }
      List<Entry> back = takeBack(List.copyOf(lent), peer);
      back.forEach(this::forgetStored);
      welcomeBack(back, peer, /* firstUnread= */ 0);
    }
  }

  private void lend(Entry root, Peer peer) {
    if (peer.closeReason() != null) {
      throw new IllegalStateException(peer + " is closed: " + peer.closeReason());
    }
    engine.components.update(root);
    // That may have made it a component of another.
    engine.families.requireRoot(root.actor());
    List<Entry> family = new ArrayList<>(root.family());
    family.removeIf(Entry::isNeverSent);
    if (family.isEmpty()) {
      throw new IllegalArgumentException(root + " is server-only, so it cannot be handed over");
    }
    for (Entry entry : family) {
      checkComponentsTravel(entry);
      if (peer.dialled && !engine.acceptance.isTakenBy(peer, entry)) {
        throw new IllegalArgumentException(
            peer + " does not accept " + entry + "; it must call World.accept first");
      }
    }
    family.forEach(engine.authority::captureNow);
    for (Entry entry : family) {
      entry.lent = true;
      peer.lentCount++;
      peer.actorMemory.addLent(entry);
      disown(entry, peer).awaitsBorrower = true;
      engine.channels.seatAlone(entry, peer.loanChannel());
    }
    engine.context.stamp++;
  }

  /** A component that stayed home would come back as null, and be despawned. */
  private static void checkComponentsTravel(Entry holder) {
    for (Entry child : holder.children() == null ? List.<Entry>of() : holder.children()) {
      if (child.heldAs() != null
          && child.heldAs() != Condition.SERVER_ONLY
          && child.isNeverSent()) {
        throw new IllegalArgumentException(
            holder
                + " cannot be handed over: it holds the server-only "
                + child
                + " in a property that is sent; make that property SERVER_ONLY");
      }
    }
  }

  private List<Entry> handBack(Entry root, Peer lender) {
    engine.components.update(root);
    List<Entry> family = new ArrayList<>(root.family());
    family.removeIf(entry -> entry.lender() != lender);
    family.forEach(engine.authority::captureNow);
    family.forEach(entry -> disown(entry, lender));
    Call returned = Call.about(Call.Kind.RETURN, root.netId);
    returned.sequence = lender.lastSequenceRead + 1;
    engine.outbox.post(lender, returned, null);
    engine.context.stamp++;
    return family;
  }

  private List<Entry> takeBack(List<Entry> entries, Peer borrower) {
    List<Entry> back = new ArrayList<>(entries);
    back.removeIf(entry -> !entry.isLentTo(borrower));
    for (Entry entry : back) {
      entry.lent = false;
      borrower.lentCount--;
      borrower.actorMemory.remove(entry);
      recalls.remove(entry);
      own(entry);
      engine.channels.unseatAlone(entry, borrower.loans);
      engine.components.recheck(entry);
      // Otherwise this world sees all that lives, and what it lacks has ended.
      if ((engine.cluster != null || borrower.isTrusted()) && !borrower.isInsideFrame) {
        engine.absentReferences.keepStored(entry);
      }
    }
    return added.renumber(back, borrower);
  }

  private void own(Entry entry) {
    actors.stir(entry);
    entry.replica = null;
    engine.dormancy.rouse(entry);
    engine.channels.rescreen(entry);
  }

  private Replica disown(Entry entry, Peer authority) {
    engine.outbox.address(entry);
    Replica replica = new Replica(authority, entry.model().views);
    replica.enter(Fanout.LOAN_ID);
    replica.owned = true;
    replica.appliedStamp = engine.context.stamp;
    entry.replica = replica;
    entry.ties().lender = null;
    replica.rewritesReferences = true;
    actors.queue(entry, replica);
    entry.table.setAwake(entry, false);
    engine.targets.track(entry);
    engine.absentReferences.release(entry);
    engine.channels.rescreen(entry);
    return replica;
  }

  /** A bad last frame may have left half a value in the rows. The object has the last good one. */
  private void forgetStored(Entry entry) {
    for (LayerView view : entry.model().views) {
      for (Field field : view.ownerFields) {
        LayerTable table = entry.layer(view.layer);
        if (field.words == 0) {
          table.setZero(entry.row, field, engine.context);
        }
      }
    }
  }

  /** The calls that have waited are older than any that a callback makes. */
  private void welcomeBack(List<Entry> entries, Peer borrower, long firstUnread) {
    borrower.forwardedCalls.retryFrom(firstUnread);
    borrower.heldCalls.release();
    engine.callbacks.announceHandOver(entries, borrower);
  }
}
