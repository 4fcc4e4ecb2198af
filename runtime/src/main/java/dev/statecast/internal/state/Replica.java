package dev.statecast.internal.state;

import dev.statecast.DespawnReason;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.wire.MalformedException;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What only a replica has: where it comes from, and how far it has been applied. */
public final class Replica {
  /** A peer cannot make one replica cost more than this. */
  private static final int MAX_CHANNELS = 4096;

  private static final int[] NO_CHANNELS = {};

  public Remote upstream;

  /** Its layers, with the conditions by which the upstream sends them. */
  public final LayerView[] views;

  /** The group that it is in while nothing but its values change; else null. */
  @Nullable SteadyReplicas steadyIn;

  /** Unless it is steady, values stamped after this have not been written to the object. */
  public int appliedStamp;

  /** Whether it is in {@link Actors#unapplied}. */
  public boolean queued;

  /** Whether it has the owner's values: this world owns it, or its authority is changing hands. */
  public boolean owned;

  /** Whether every value is to be written again, because this world becomes its authority. */
  public boolean rewrites;

  /** Whether this world owned it in the last frame that was applied. The game is told this. */
  public boolean appliedOwned;

  /** Whether it was the game's to write until now, and so may refer to actors that have gone. */
  public boolean rewritesReferences;

  /** Null unless an unknown asset has kept it from being made, or these from being written. */
  public @Nullable Set<Field> lacksAssetsIn;

  /** The properties to write again, because assets have been added; else null. */
  public @Nullable Set<Field> retried;

  /** Whether its delegate has yet to take it, so that any values from there are out of date. */
  public boolean awaitsDelegate;

  /** Whether its actor has left its upstream for another server, which has yet to send it. */
  public boolean isInTransit;

  /** Whether it has gained or lost its owner since it was last applied. */
  public boolean ownerChanged;

  /** Whether its object runs ahead of its rows, so that a frame writes only the rows. */
  public boolean isAhead;

  /**
   * Whether the game has been told that it has gone, which its authority has yet to confirm. A
   * frame then writes only its rows.
   */
  public boolean isHidden;

  public DespawnReason reason = DespawnReason.LEFT_VIEW;

  /** The upstream's channels that hold it. Most are in one, and need no array. */
  private int firstChannel;

  private int[] otherChannels = NO_CHANNELS;

  public int channelCount;

  public Replica(Remote upstream, LayerView[] views) {
    this.views = views;
    this.upstream = upstream;
  }

  /** Makes another server its upstream. That one is about to name all its channels. */
  public void restart(Remote server) {
    upstream = server;
    channelCount = 0;
  }

  /** Whether this world keeps its own values of the {@code SKIP_OWNER} properties. */
  public boolean predicts() {
    return owned && !isIn(ChannelState.AUTHORITY_ID);
  }

  public boolean isIn(int channel) {
    return indexOf(channel) >= 0;
  }

  public void enter(int channel) {
    if (isIn(channel)) {
      return;
    } else if (channelCount == MAX_CHANNELS) {
      throw new MalformedException("an actor is in more than " + MAX_CHANNELS + " channels");
    } else if (channelCount > otherChannels.length) {
      otherChannels = Arrays.copyOf(otherChannels, channelCount * 2 - 1);
    }
    setChannel(channelCount++, channel);
  }

  public void leave(int channel) {
    int index = indexOf(channel);
    if (index >= 0) {
      setChannel(index, channel(--channelCount));
    }
  }

  private int indexOf(int channel) {
    for (int i = 0; i < channelCount; i++) {
      if (channel(i) == channel) {
        return i;
      }
    }
    return -1;
  }

  private int channel(int index) {
    return index == 0 ? firstChannel : otherChannels[index - 1];
  }

  private void setChannel(int index, int channel) {
    if (index == 0) {
      firstChannel = channel;
    } else {
      otherChannels[index - 1] = channel;
    }
  }
}
