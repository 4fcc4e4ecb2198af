package dev.statecast.internal.world;

/** The field numbers of the {@code Frame} and {@code ChannelUpdate} messages. */
final class Frames {
  static final int TICK = 1;
  static final int UPDATES = 2;
  static final int CALLS = 3;
  static final int TIME = 4;
  static final int BASE = 5;
  static final int ACK = 6;
  static final int PING = 7;
  static final int ECHO = 8;
  static final int HELD = 9;

  static final int CHANNEL = 1;
  static final int LEFT = 2;
  static final int DESTROYED = 3;
  static final int ENTERED = 4;
  static final int ENTERED_CLASSES = 5;
  static final int DATA = 6;
  static final int CHILDREN = 7;
  static final int PARENTS = 8;
  static final int OWNER_ONLY = 9;
  static final int PACKED_DATA = 15;

  private Frames() {}
}
