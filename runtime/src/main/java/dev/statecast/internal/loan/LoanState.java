package dev.statecast.internal.loan;

import dev.statecast.internal.net.PendingCalls;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import org.jspecify.annotations.Nullable;

/** What this world has lent to one peer and borrowed from it. */
final class LoanState {
  static final Attachments.Key<LoanState> KEY = new Attachments.Key<>();

  /** Calls that wait here for a recalled actor to come back. */
  final PendingCalls<LoanCalls.Held> held;

  /** The latest calls forwarded to the peer, kept in case it returns their actor first. */
  final PendingCalls<LoanCalls.Forwarded> forwarded;

  /** The channels of what has been lent to the peer, and of what has been borrowed from it. */
  @Nullable ChannelState loans;

  @Nullable ChannelState returns;

  /** The numbers of the last call forwarded to the peer, and of the last that it has forwarded. */
  long lastSequenceSent;

  long lastSequenceRead;

  private final Remote peer;

  private LoanState(Remote peer) {
    this.peer = peer;
    held = new PendingCalls<>(peer.env);
    forwarded = new PendingCalls<>(peer.env);
  }

  static LoanState of(Remote peer) {
    return peer.getOrCreate(KEY, () -> new LoanState(peer));
  }

  ChannelState loanChannel(Channels channels) {
    if (loans == null) {
      loans = channels.subscribe(peer, channels.create(ChannelState.Kind.AUTHORITY)).channel;
    }
    return loans;
  }

  ChannelState returnChannel(Channels channels) {
    if (returns == null) {
      returns = channels.subscribe(peer, channels.create(ChannelState.Kind.HOME)).channel;
    }
    return returns;
  }
}
