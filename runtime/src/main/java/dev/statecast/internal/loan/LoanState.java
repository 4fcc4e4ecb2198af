package dev.statecast.internal.loan;

import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.util.Attachments;
import org.jspecify.annotations.Nullable;

/** What this world has lent to one peer and borrowed from it. */
final class LoanState {
  private static final Attachments.Key<LoanState> KEY = new Attachments.Key<>();

  /** The channels of what has been handed to the peer, and of what it has handed to this world. */
  @Nullable ChannelState loans;

  @Nullable ChannelState returns;

  /** The last of the calls that the peer has passed on to this world as a lender. */
  long lastSequenceRead;

  static LoanState of(Remote peer) {
    return peer.getOrCreate(KEY, LoanState::new);
  }

  static ChannelState loanChannel(Remote borrower, Channels channels) {
    LoanState state = of(borrower);
    if (state.loans == null) {
      state.loans =
          channels.subscribe(borrower, channels.create(ChannelState.Kind.AUTHORITY)).channel;
    }
    return state.loans;
  }

  static ChannelState returnChannel(Remote lender, Channels channels) {
    LoanState state = of(lender);
    if (state.returns == null) {
      state.returns = channels.subscribe(lender, channels.create(ChannelState.Kind.HOME)).channel;
    }
    return state.returns;
  }
}
