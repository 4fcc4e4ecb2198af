package dev.statecast.internal.send;

import dev.statecast.internal.encoding.Journals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.net.Peer;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.SteadySubscriptions;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.util.Growth;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.spi.Link;
import dev.statecast.spi.SharingLink;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Each channel's update of the current send for its {@linkplain SteadySubscriptions steady}
 * subscribers. The first of them encodes it, and the others find it in a flat array.
 */
final class SteadyUpdates {
  // The ints that each channel has in `places`.
  private static final int SEND = 0;
  private static final int OFFSET = 1;
  private static final int LENGTH = 2;
  private static final int WIDTH = 3;

  /** In place of a length: the channel's subscribers cannot stay steady in this send. */
  private static final int UNSETTLES = -1;

  private final Environment env;
  private final Channels channels;
  private final Journals journals;
  private final ChannelEncoder encoder;
  private final WireWriter updates = new WireWriter();
  private int[] places = new int[0];
  private int send;

  SteadyUpdates(Environment env, Channels channels, Journals journals, ChannelEncoder encoder) {
    this.env = env;
    this.channels = channels;
    this.journals = journals;
    this.encoder = encoder;
  }

  void startTick() {
    updates.reset();
    if (++send == 0) {
      Arrays.fill(places, 0);
      send = 1;
    }
  }

  /** Whether a peer is sent all of its channels, packed, on a stream that is its own. */
  boolean suit(Peer peer) {
    Link link = peer.session.link;
    return peer.budget == null
        && peer.encoding.isColumnar
        && !peer.mayHaveHidden()
        && link.maxDatagramBytes() == 0
        && !(link instanceof SharingLink);
  }

  /** Writes the updates of a peer that had the last send, if it has any steady subscription. */
  void write(WireWriter frame, Peer peer, long tick) {
    SteadySubscriptions steady = peer.steady;
    // Backwards, since the last takes the place of one that is taken out.
    for (int place = steady.size() - 1; place >= 0; place--) {
      int at = steady.channelIndex(place) * WIDTH;
      if (places[at + SEND] != send) {
        encode(peer, place);
      }
      int length = places[at + LENGTH];
      if (length > 0) {
        frame.raw(updates.array(), places[at + OFFSET], length);
      } else if (length == UNSETTLES) {
        steady.get(place).unsettle();
      }
    }
    steady.stamp = env.context.stamp;
    steady.tick = tick;
    steady.nanos = env.nowNanos;
    steady.deltasSerial = journals.deltas.serial();
  }

  /** After a frame that {@link #write} had a part in: takes in those that are in step now. */
  void settle(Peer peer) {
    List<Subscription> unsteady = peer.unsteady;
    int kept = 0;
    for (int i = 0; i < unsteady.size(); i++) {
      Subscription subscription = unsteady.get(i);
      if (subscription.isInStep(env.context.stamp) && journals.deltas.areHeldBy(subscription)) {
        peer.steady.add(subscription);
        reserve(subscription.channel.index);
      } else if (kept++ != i) {
        unsteady.set(kept - 1, subscription);
      }
    }
    while (unsteady.size() > kept) {
      unsteady.remove(unsteady.size() - 1);
    }
  }

  private void reserve(int index) {
    if (index * WIDTH >= places.length) {
      places = Arrays.copyOf(places, Growth.after(places.length / WIDTH, index + 1) * WIDTH);
    }
  }

  private void encode(Peer peer, int place) {
    int index = peer.steady.channelIndex(place);
    ChannelState channel = Objects.requireNonNull(channels.byIndex(index));
    int offset = updates.size();
    boolean staysSteady = true;
    if (channel.changedStamp > peer.steady.stamp) {
      Subscription first = peer.steady.get(place);
      first.deltasSerial = peer.steady.deltasSerial;
      int since = channel.memberCount() == 0 ? ChannelEncoder.NOT_DUE : peer.steady.stamp;
      encoder.encode(updates, first, since, peer.encoding);
      staysSteady = journals.deltas.areHeldBy(first);
    }
    if (channel.isShared()) {
      journals.want(channel, peer.encoding);
    }
    places[index * WIDTH + SEND] = send;
    places[index * WIDTH + OFFSET] = offset;
    places[index * WIDTH + LENGTH] = staysSteady ? updates.size() - offset : UNSETTLES;
  }
}
