package dev.statecast.internal.world;

import org.jspecify.annotations.Nullable;

/** An actor's place in one channel; a link in the list of all its places. */
final class Seat {
  /** The slot of an actor that belongs to the channel but may not be seen through it. */
  static final int HIDDEN = -1;

  final Fanout channel;
  int slot = HIDDEN;
  @Nullable Seat next;

  Seat(Fanout channel, @Nullable Seat next) {
    this.channel = channel;
    this.next = next;
  }
}
