package dev.statecast.inspector;

import dev.statecast.inspector.Snapshot.ActorCopy;
import dev.statecast.inspector.Snapshot.ChannelCopy;
import dev.statecast.inspector.Snapshot.ConnectionCopy;
import org.jspecify.annotations.Nullable;

/** What a query names. Each is null if it names none, or one that has gone. */
record Selection(
    @Nullable ConnectionCopy connection, @Nullable ChannelCopy channel, @Nullable ActorCopy actor) {

  static Selection of(Query query, Snapshot snapshot) {
    ChannelCopy channel = snapshot.channels().get(query.channelIndex());
    return new Selection(
        snapshot.connections().get(query.connection()),
        channel != null && channel.key().equals(query.channel()) ? channel : null,
        snapshot.actors().stream()
            .filter(actor -> actor.netId() == query.actor())
            .findFirst()
            .orElse(null));
  }
}
