package dev.statecast.inspector;

import dev.statecast.Connection;
import dev.statecast.internal.state.ChannelState;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The bytes per second of one {@link Second}. A connection or a channel that was not there at its
 * end has none: it is still being measured.
 *
 * @param second its number, or 0 before the first
 * @param channels to all subscribers
 * @param feeds only those that carried anything
 */
record Rates(
    long second,
    Map<Connection, Bytes> connections,
    Map<ChannelState, Long> channels,
    Map<Feed, Long> feeds) {

  static final Rates NONE = new Rates(0, Map.of(), Map.of(), Map.of());

  record Bytes(long sent, long received) {
    static final Bytes NONE = new Bytes(0, 0);

    Bytes since(Bytes before) {
      return new Bytes(sent - before.sent, received - before.received);
    }
  }

  /** What one channel sends to one connection. */
  record Feed(Connection to, ChannelState channel) {}

  /** Null until it is measured. */
  @Nullable Long sent(Connection to, ChannelState channel) {
    boolean isMeasured =
        connections.containsKey(to) && (!channel.isShared() || channels.containsKey(channel));
    return isMeasured ? feeds.getOrDefault(new Feed(to, channel), 0L) : null;
  }
}
