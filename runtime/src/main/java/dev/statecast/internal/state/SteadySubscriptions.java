package dev.statecast.internal.state;

import dev.statecast.internal.util.Growth;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The subscriptions of one peer to which nothing is happening but the next frame. They share their
 * state, so a frame is built from their channels' indexes with no visit to any of them. It is only
 * a shortcut: {@link Subscription#unsettle} takes one out, and gives it that state.
 */
public final class SteadySubscriptions {
  /** Of the last frame, which had everything of each. */
  public int stamp;

  public long tick;
  public long nanos;

  /** Names the deltas that the peer holds of each channel that had any. */
  public long deltasSerial;

  private int[] channels = new int[0];
  private @Nullable Subscription[] subscriptions = new Subscription[0];
  private int size;

  public int size() {
    return size;
  }

  public int channelIndex(int place) {
    return channels[place];
  }

  public Subscription get(int place) {
    return Objects.requireNonNull(subscriptions[place]);
  }

  /** Takes in one whose state is this one. The caller takes it off the peer's unsteady ones. */
  public void add(Subscription subscription) {
    if (size == channels.length) {
      channels = Arrays.copyOf(channels, Growth.after(size, size + 4));
      subscriptions = Arrays.copyOf(subscriptions, channels.length);
    }
    place(subscription, size++);
  }

  public void unsettleAll() {
    while (size > 0) {
      get(size - 1).unsettle();
    }
  }

  /** The last one takes its place. */
  void remove(Subscription subscription) {
    place(get(--size), subscription.steadyAt);
    subscriptions[size] = null;
    subscription.steadyAt = -1;
  }

  private void place(Subscription subscription, int place) {
    channels[place] = subscription.channel.index;
    subscriptions[place] = subscription;
    subscription.steadyAt = place;
  }
}
