package dev.statecast.internal.loan;

import dev.statecast.internal.authority.AbsentReferences;
import dev.statecast.internal.authority.Components;
import dev.statecast.internal.call.Call;
import dev.statecast.internal.call.Outbox;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.receive.ReplicaHook;
import dev.statecast.internal.receive.Replicas;
import dev.statecast.internal.receive.ReservedChannel;
import dev.statecast.internal.schema.CallKind;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.Callbacks;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Replica;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The borrower's side of a loan channel: it becomes the authority of what enters, until that
 * leaves.
 */
final class LoanChannels implements ReservedChannel, ReplicaHook {
  /** Replicas that have entered a loan channel in the frame being applied. */
  private final List<ActorRecord> offered = new ArrayList<>();

  private final Environment env;
  private final Actors actors;
  private final Channels channels;
  private final Callbacks callbacks;
  private final AbsentReferences absentReferences;
  private final Components components;
  private final Outbox outbox;
  private final Replicas replicas;
  private final Loans loans;

  LoanChannels(
      Environment env,
      Actors actors,
      Channels channels,
      Callbacks callbacks,
      AbsentReferences absentReferences,
      Components components,
      Outbox outbox,
      Replicas replicas,
      Loans loans) {
    this.env = env;
    this.actors = actors;
    this.channels = channels;
    this.callbacks = callbacks;
    this.absentReferences = absentReferences;
    this.components = components;
    this.outbox = outbox;
    this.replicas = replicas;
    this.loans = loans;
  }

  @Override
  public @Nullable ActorRecord entered(Peer lender, int netId, int classNumber) {
    ActorRecord record = replicas.admit(lender, netId, classNumber);
    if (record == null) {
      decline(lender, netId);
    } else {
      Replica replica = Objects.requireNonNull(record.replica);
      replica.rewrites = true;
      actors.queue(record, replica);
      offered.add(record);
    }
    return record;
  }

  @Override
  public boolean left(Peer lender, int netId) {
    loans.withdraw(lender, netId);
    return true;
  }

  /** Becomes the authority of what was offered, now that its values have been written. */
  @Override
  public void afterWriting() {
    for (int i = 0; i < offered.size(); i++) {
      ActorRecord record = offered.get(i);
      Replica replica = record.replica;
      if (replica == null || !record.isPresent()) {
        continue;
      } else if (record.actor == null) {
        decline(replica.upstream, record.netId);
        continue;
      }
      record.relations().home = replica.upstream;
      loans.own(record);
      absentReferences.keepStored(record);
      record.relations().homeStamp = env.context.stamp++;
      channels.addAlone(record, LoanState.returnChannel(replica.upstream, channels));
    }
    for (int i = 0; i < offered.size(); i++) {
      if (offered.get(i).home() != null) {
        components.adoptReceived(offered.get(i));
      }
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

  private void decline(Remote lender, int netId) {
    outbox.post(lender, Call.about(CallKind.RETURN, netId), null);
  }
}
