package dev.statecast.internal.state;

import org.jspecify.annotations.Nullable;

/** An actor's place in one channel; a link in the list of all its places. */
public final class ChannelSlot {
  /** The index of an actor that belongs to the channel but may not be seen through it. */
  public static final int HIDDEN = -1;

  public final ChannelState channel;
  public int index = HIDDEN;
  public @Nullable ChannelSlot next;

  ChannelSlot(ChannelState channel, @Nullable ChannelSlot next) {
    this.channel = channel;
    this.next = next;
  }

  public boolean isShown() {
    return index != HIDDEN;
  }
}
