package dev.statecast.internal.loan;

import dev.statecast.internal.authority.Components;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.ReplicaHook;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.receive.ReservedChannel;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a lender's loan channel: this world borrows what enters it, until that leaves. */
final class IncomingLoans implements ReservedChannel, ReplicaHook {
  private final Actors actors;
  private final Callbacks callbacks;
  private final Components components;
  private final Replicas replicas;
  private final Loans loans;

  /** The replicas that have entered a loan channel in the frame being applied. */
  private final List<ActorRecord> offered = new ArrayList<>();

  IncomingLoans(
      Actors actors, Callbacks callbacks, Components components, Replicas replicas, Loans loans) {
    this.actors = actors;
    this.callbacks = callbacks;
    this.components = components;
    this.replicas = replicas;
    this.loans = loans;
  }

  @Override
  public @Nullable ActorRecord entered(Peer lender, int netId, int classNumber) {
    ActorRecord record = replicas.admit(lender, netId, classNumber);
    if (record == null) {
      loans.tell(lender, CallKind.RETURN, netId);
    } else {
      Objects.requireNonNull(record.replica).rewrites = true;
      actors.queue(record, record.replica);
      offered.add(record);
    }
    return record;
  }

  @Override
  public boolean left(Peer lender, int netId) {
    loans.withdraw(lender, netId);
    return true;
  }

  @Override
  public void afterWriting() {
    if (!offered.isEmpty()) {
      offered.forEach(loans::borrow);
      offered.stream().filter(record -> record.home() != null).forEach(components::adoptReceived);
    }
  }

  @Override
  public void afterCallbacks() {
    for (int i = 0; i < offered.size(); i++) {
      if (offered.get(i).home() != null && offered.get(i).isPresent()) {
        callbacks.handedOver.run(offered.get(i), null);
      }
    }
    offered.clear();
  }
}
