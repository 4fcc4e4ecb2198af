package dev.statecast.channeld;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One of the world's channels at one interval, and the gateway's channel that stands for it. */
final class Group {
  static final int NO_CHANNEL = 0;

  /** One encoding of the group's update in this tick. */
  static final class Variant {
    final long id;
    final Group group;
    final Set<AcceptedLink> takers = new HashSet<>();

    /** The update, inside a whole frame if {@link #isWhole}. */
    byte[] bytes = new byte[0];

    int offset;
    int length;
    boolean isWhole;

    /** Null if its takers are to get the bytes one by one. */
    @Nullable Broadcast broadcast;

    Variant(long id, Group group) {
      this.id = id;
      this.group = group;
    }
  }

  final List<Variant> variants = new ArrayList<>();
  int channel = NO_CHANNEL;
  boolean awaitsChannel;
  long usedAt;
  long lastSerial;
  private Set<AcceptedLink> subscribers = new HashSet<>();

  Variant variant(long id) {
    for (Variant variant : variants) {
      if (variant.id == id) {
        return variant;
      }
    }
    Variant added = new Variant(id, this);
    variants.add(added);
    return added;
  }

  Variant mostTaken() {
    Variant most = variants.get(0);
    for (Variant variant : variants) {
      most = variant.takers.size() > most.takers.size() ? variant : most;
    }
    return most;
  }

  /** The gateway keeps a channel's order, so the next broadcast reaches these and no others. */
  void subscribeExactly(Set<AcceptedLink> takers) {
    for (AcceptedLink link : subscribers) {
      if (!takers.contains(link)) {
        link.out.countNotice(-1);
        link.unsubscribeFrom(channel);
      }
    }
    for (AcceptedLink link : takers) {
      if (!subscribers.contains(link)) {
        link.out.countNotice(1);
        link.gateway.send(Pack.subscribe(channel, link.peer));
      }
    }
    subscribers = takers;
  }

  boolean hasSubscriber(AcceptedLink link) {
    return subscribers.contains(link);
  }

  /** The gateway tells each subscriber of a channel that is removed. */
  void countRemoval() {
    subscribers.forEach(link -> link.out.countNotice(-1));
  }

  void leave(AcceptedLink link) {
    if (subscribers.remove(link)) {
      link.unsubscribeFrom(channel);
    }
  }
}
