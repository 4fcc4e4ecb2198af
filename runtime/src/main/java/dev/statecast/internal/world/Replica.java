package dev.statecast.internal.world;

import dev.statecast.DespawnReason;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.wire.MalformedException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What only a replica has: where it comes from, and how far it has been applied. */
final class Replica {
  /** A peer cannot make one replica cost more than this. */
  private static final int MAX_CHANNELS = 4096;

  Peer upstream;

  /** Its layers, with the conditions by which the upstream sends them. */
  final LayerView[] views;

  /** Null unless it is one of those. */
  @Nullable SteadyReplicas steadyIn;

  /** Unless it is steady, values stamped after this have not been written to the object. */
  int appliedStamp;

  boolean queued;

  /** Whether it has the owner's values: this world owns it, or is handing it over or back. */
  boolean owned;

  /** Whether every value is to be written again, because this world becomes its authority. */
  boolean rewrites;

  /** Whether this world owned it in the last frame that proved sound: what the game is told. */
  boolean appliedOwned;

  /** Whether it was the game's to write until now, and so may refer to actors that have gone. */
  boolean rewritesReferences;

  /** Whether the borrower has yet to take it, so that its values are those of an earlier loan. */
  boolean awaitsBorrower;

  /** Whether this world has asked for it back. */
  boolean recalled;

  /** Whether it has gained or lost its owner since it was last applied. */
  boolean ownerChanged;

  DespawnReason reason = DespawnReason.LEFT_VIEW;

  /** The upstream's channels that hold it. */
  private int[] channels = new int[1];

  private int channelCount;

  Replica(Peer upstream, LayerView[] views) {
    this.views = views;
    this.upstream = upstream;
  }

  /** Has it follow a server that is about to name all its channels. */
  void restart(Peer server) {
    upstream = server;
    channelCount = 0;
  }

  /** Whether this world keeps its own values of the {@code SKIP_OWNER} properties. */
  boolean predicts() {
    return owned && !isIn(Fanout.LOAN_ID);
  }

  int channelCount() {
    return channelCount;
  }

  boolean isInAnyChannel() {
    return channelCount > 0;
  }

  boolean isIn(int channel) {
    return indexOf(channel) >= 0;
  }

  void enter(int channel) {
    if (isIn(channel)) {
      return;
    } else if (channelCount == MAX_CHANNELS) {
      throw new MalformedException("an actor is in more than " + MAX_CHANNELS + " channels");
    } else if (channelCount == channels.length) {
      channels = Arrays.copyOf(channels, channelCount * 2);
    }
    channels[channelCount++] = channel;
  }

  void leave(int channel) {
    int index = indexOf(channel);
    if (index >= 0) {
      channels[index] = channels[--channelCount];
    }
  }

  private int indexOf(int channel) {
    for (int i = 0; i < channelCount; i++) {
      if (channels[i] == channel) {
        return i;
      }
    }
    return -1;
  }
}
