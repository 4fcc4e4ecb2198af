package dev.statecast.internal.loan;

import dev.statecast.DespawnReason;
import dev.statecast.NetId;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.authority.FirstValues;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.ReplicaHook;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.receive.ReservedChannel;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Replica;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The components that a borrower adds to a borrowed actor. It spawns them under its own NetIds and
 * sends them in its return channel. The lender keeps those that a lent actor holds, and renumbers
 * them when the loan ends, so that they outlive the borrower's connection.
 */
final class AddedComponents implements Components.Rule, ReservedChannel, ReplicaHook {
  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final Factories factories;
  private final Families families;
  private final FirstValues firstValues;
  private final Authority authority;
  private final Replicas replicas;

  /** Of the frame being applied: the new components, and the lent holders that have changed. */
  private final Set<ActorRecord> arriving = new LinkedHashSet<>();

  private final Set<ActorRecord> holders = new LinkedHashSet<>();

  AddedComponents(
      Environment env,
      Actors actors,
      Channels channels,
      Factories factories,
      Families families,
      FirstValues firstValues,
      Authority authority,
      Replicas replicas) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.factories = factories;
    this.families = families;
    this.firstValues = firstValues;
    this.authority = authority;
    this.replicas = replicas;
  }

  @Override
  public void checkNew(ClassModel model, ActorRecord holder) {
    if (holder.home() != null && !mayTravel(model)) {
      throw new IllegalArgumentException(
          model.name + " is server-only or has a fixed NetId, so a borrower cannot add one");
    }
  }

  /** Whether a holder may take an actor. Both must be in one loan or in none, and not its root. */
  @Override
  public boolean admits(ActorRecord child, ActorRecord holder) {
    Remote lender = holder.home();
    if (lender != null && child.source() == null) {
      // One of the borrower's own actors becomes part of the loan.
      checkNew(child.model(), holder);
      child.relations().home = lender;
      child.relations().homeStamp = 0;
      lender.replicaCount++;
      channels.addAlone(child, LoanState.of(lender).returnChannel(channels));
      families.recheck(child);
      return true;
    } else if (child.source() != holder.source() || child.isDelegated != holder.isDelegated) {
      return false;
    } else if (holder.source() == null) {
      return true;
    }
    return (holder.isDelegated || child.replica == null)
        && (child.parent() != null || child.heldAs() != null || arriving.contains(child));
  }

  /** On the lender: a borrower has become an actor's authority, or has added a component. */
  @Override
  public @Nullable ActorRecord entered(Peer borrower, int netId, int classNumber) {
    ActorRecord known = actors.record(netId);
    if (known != null && known.isDelegatedTo(borrower)) {
      Objects.requireNonNull(known.replica).awaitsDelegate &=
          LateAnswers.isOfEarlierLoan(known, borrower.session.ackOfFrame);
    } else {
      admit(borrower, netId, classNumber);
    }
    return null;
  }

  @Override
  public boolean left(Peer borrower, int netId) {
    return false;
  }

  /** Takes an added component, until {@link #afterWriting} decides whether it stays. */
  private void admit(Peer borrower, int netId, int classNumber) {
    ActorRecord known = actors.present(netId);
    ChannelState loans = LoanState.of(borrower).loans;
    ClassModel model = borrower.classOf(classNumber);
    // The loan may have ended while the frame was on its way.
    if (loans == null
        || model == null
        || !mayTravel(model)
        || !borrower.hasPrefix(NetId.connectionId(netId))
        || (known != null && (known.isDelegated || known.source() != borrower))) {
      return;
    } else if (known != null) {
      replicas.depart(known, DespawnReason.DESTROYED);
    }
    int added = borrower.delegatedCount - loans.memberCount();
    borrower.checkActorCount(borrower.replicaCount + added + 1);
    ActorRecord record = replicas.create(borrower, netId, classNumber, model);
    Replica replica = Objects.requireNonNull(record.replica);
    replica.enter(ChannelState.AUTHORITY_ID);
    replica.owned = true;
    record.isDelegated = true;
    borrower.delegatedCount++;
    arriving.add(record);
    borrower.actorMemory.addSpawned(record);
  }

  /**
   * Clears what a borrower has put in a component property and was not given. Back at home it would
   * become a child of the holder, and so its owner's to see and to despawn.
   */
  @Override
  public void delegateChanged(ActorRecord holder, ClassModel layer) {
    ReferenceVisitor check =
        handle -> {
          ActorRecord held = actors.record(handle.netId);
          return held != null && held.source() == holder.source() ? Verdict.KEEP : Verdict.CLEAR;
        };
    for (Field field : layer.componentFields) {
      holder.layer(layer).visitReferences(holder.row, field, check, env.context);
      holders.add(holder);
    }
  }

  /** On the lender, once a frame's values are written: only what a lent actor holds may stay. */
  @Override
  public void afterWriting() {
    if (holders.isEmpty() && arriving.isEmpty()) {
      return;
    }
    Deque<ActorRecord> toAdopt = new ArrayDeque<>(holders);
    toAdopt.removeIf(arriving::contains);
    holders.clear();
    for (ActorRecord holder = toAdopt.poll(); holder != null; holder = toAdopt.poll()) {
      if (holder.isDelegated && holder.isPresent() && holder.actor != null) {
        authority.components.adoptDelegated(holder);
        for (ActorRecord child : holder.children()) {
          if (arriving.remove(child)) {
            authority.differ.freeze(child);
            toAdopt.add(child);
          }
        }
      }
    }
    discardArriving();
  }

  /** Drops the added components that no property holds, or that came in a bad frame. */
  void discardArriving() {
    for (ActorRecord record : arriving) {
      authority.remove(record);
      if (record.actor != null) {
        factories.free(record);
        record.actor = null;
      }
    }
    arriving.clear();
  }

  /** On the lender: returns the actors that are back, with new records for the added ones. */
  List<ActorRecord> renumber(List<ActorRecord> back, Peer borrower) {
    List<Runnable> restores = new ArrayList<>();
    for (ActorRecord record : back) {
      if (record.model().freezes && isAdded(record, borrower)) {
        restores.add(firstValues.copy(record));
      }
    }
    List<ActorRecord> result = new ArrayList<>();
    for (ActorRecord record : back) {
      try {
        result.add(isAdded(record, borrower) ? authority.renumber(record) : record);
      } catch (IllegalStateException e) {
        env.failures.add("cannot take back " + record, e);
      }
    }
    restores.forEach(Runnable::run);
    return result;
  }

  private static boolean isAdded(ActorRecord record, Peer borrower) {
    return borrower.hasPrefix(NetId.connectionId(record.netId));
  }

  private static boolean mayTravel(ClassModel model) {
    return model.condition != Condition.SERVER_ONLY && model.fixedNetId == 0;
  }
}
