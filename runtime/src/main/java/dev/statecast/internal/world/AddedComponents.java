package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.wire.MalformedException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * The components that a borrower gives to a borrowed actor. It spawns them under its own NetIds and
 * sends them in its return channel. The lender takes those that a lent actor holds, and when the
 * loan ends gives them NetIds of its own, so that they do not depend on the borrower's connection.
 */
final class AddedComponents {
  private final Engine engine;

  /**
   * Of the frame being applied: the new ones, and the lent actors whose components have changed.
   */
  private final Set<Entry> arriving = new LinkedHashSet<>();

  private final Set<Entry> holders = new LinkedHashSet<>();

  AddedComponents(Engine engine) {
    this.engine = engine;
  }

  static void checkMayTravel(ClassModel model) {
    if (!mayTravel(model)) {
      throw new IllegalArgumentException(
          model.name + " is server-only or has a fixed NetId, so a borrower cannot add one");
    }
  }

  /** On the borrower: makes one of its own actors part of a loan. */
  void send(Entry component, Peer lender) {
    checkMayTravel(component.model());
    component.ties().lender = lender;
    component.ties().borrowedStamp = 0;
    lender.replicaCount++;
    engine.channels.seatAlone(component, lender.returnChannel());
    engine.components.recheck(component);
  }

  /** Whether a holder may take an actor. Both must be in one loan or in none, and not its root. */
  boolean mayMove(Entry child, Entry holder) {
    if (child.source() != holder.source() || child.lent != holder.lent) {
      return false;
    } else if (holder.source() == null) {
      return true;
    }
    return (holder.lent || child.replica == null)
        && (child.parent() != null || child.heldAs() != null || arriving.contains(child));
  }

  /** On the borrower: a loan has ended, and the lender sends what was added under other NetIds. */
  void dropBelow(Entry holder, Peer lender) {
    for (Entry entry : holder.family()) {
      if (entry.isPresent()
          && entry.source() == lender
          && engine.netIds.isOwnPrefix(NetId.connectionId(entry.netId))) {
        engine.loans.stopWriting(entry, lender);
        engine.replicas.depart(entry, DespawnReason.DESTROYED);
        engine.netIds.free(entry.netId);
      }
    }
  }

  /** On the lender: takes an actor that enters a borrower's return channel, for now. */
  void admit(Peer borrower, int netId, int classNumber) {
    Entry known = engine.actors.entry(netId);
    ClassModel model = borrower.classOf(classNumber);
    // The loan may have ended while the frame was on its way.
    if (borrower.loans == null
        || model == null
        || !mayTravel(model)
        || !borrower.hasPrefix(NetId.connectionId(netId))
        || (known != null && known.isPresent() && (known.lent || known.source() != borrower))) {
      return;
    } else if (known != null && known.isPresent()) {
      engine.replicas.depart(known, DespawnReason.DESTROYED);
    }
    int count = borrower.replicaCount + borrower.lentCount - borrower.loans.memberCount();
    if (count >= engine.limits.maxActorsPerClient() && !borrower.isTrusted()) {
      throw new MalformedException(
          "more than "
              + engine.limits.maxActorsPerClient()
              + " actors (Limits.maxActorsPerClient)");
    }
    Entry entry = engine.replicas.create(borrower, netId, classNumber, model);
    Replica replica = Objects.requireNonNull(entry.replica);
    replica.enter(Fanout.LOAN_ID);
    replica.owned = true;
    entry.lent = true;
    borrower.lentCount++;
    arriving.add(entry);
    borrower.actorMemory.addSpawned(entry);
  }

  void noteChanged(Entry holder) {
    holders.add(holder);
  }

  /** On the lender, once a frame's values are written: only what a lent actor holds may stay. */
  void settle() {
    if (holders.isEmpty() && arriving.isEmpty()) {
      return;
    }
    Deque<Entry> toAdopt = new ArrayDeque<>(holders);
    toAdopt.removeIf(arriving::contains);
    holders.clear();
    for (Entry holder = toAdopt.poll(); holder != null; holder = toAdopt.poll()) {
      if (holder.lent && holder.isPresent() && holder.actor != null) {
        engine.components.adoptLent(holder);
        for (Entry child : holder.children() == null ? List.<Entry>of() : holder.children()) {
          if (arriving.remove(child)) {
            engine.authority.freeze(child);
            toAdopt.add(child);
          }
        }
      }
    }
    discardArriving();
  }

  /** None of a bad frame counts, and neither does what no property holds. */
  void discardArriving() {
    for (Entry entry : arriving) {
      engine.authority.remove(entry);
      if (entry.actor != null) {
        engine.factories.free(entry);
        entry.actor = null;
      }
    }
    arriving.clear();
  }

  /** On the lender: returns the actors that are back, with new entries for the added ones. */
  List<Entry> renumber(List<Entry> back, Peer borrower) {
    List<FirstValues> firstValues = new ArrayList<>();
    for (Entry entry : back) {
      if (entry.model().freezes && isAdded(entry, borrower)) {
        firstValues.add(new FirstValues(engine, entry));
      }
    }
    List<Entry> result = new ArrayList<>();
    for (Entry entry : back) {
      try {
        result.add(isAdded(entry, borrower) ? engine.authority.renumber(entry) : entry);
      } catch (IllegalStateException e) {
        engine.failures.add("cannot take back " + entry, e);
      }
    }
    firstValues.forEach(FirstValues::restore);
    return result;
  }

  private static boolean isAdded(Entry entry, Peer borrower) {
    return borrower.hasPrefix(NetId.connectionId(entry.netId));
  }

  private static boolean mayTravel(ClassModel model) {
    return model.condition != Condition.SERVER_ONLY && model.fixedNetId == 0;
  }
}
