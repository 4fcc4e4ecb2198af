package dev.statecast.channeld;

import java.util.ArrayDeque;

/**
 * How many messages of a link may be on their way to its dialler. The gateway queues 128 for each
 * socket and then blocks the channel, however small they are. So a dialler divides them among its
 * links, and tells each server its share with every acknowledgement.
 */
final class Quota {
  /** As a share: the dialler has stated none. */
  static final int NONE = 0;

  /** A further link opens another socket, since a smaller share would starve them all. */
  static final int MAX_LINKS = 8;

  /** The gateway's 128, less the replies to the dialler's own requests. */
  private static final int PER_SOCKET = 120;

  /** Never held back: two acknowledgements, the end of an order, the end, and its unsubscribing. */
  private static final int UNCOUNTED = 5;

  /** For each message on its way, the cost whose acknowledgement shows that it has arrived. */
  private final ArrayDeque<Long> data = new ArrayDeque<>();

  /** Likewise for the gateway's notices of subscriptions, which a dialler does not count. */
  private final ArrayDeque<Long> notices = new ArrayDeque<>();

  /** Each will end with a notice, for which there must be room then. */
  private int subscriptions;

  private int share = NONE;

  static int shareAmong(int links) {
    return PER_SOCKET / Math.min(Math.max(links, 1), MAX_LINKS) - UNCOUNTED;
  }

  /** A dialler acknowledges after this many messages. */
  static int ackStep(int share) {
    return share == NONE ? Integer.MAX_VALUE : Math.max(1, share / 4);
  }

  void setShare(int messages) {
    share = Math.max(NONE, messages);
  }

  /** Whether the dialler's socket has no other link. */
  boolean isWholeSocket() {
    return share == shareAmong(1);
  }

  void sent(int messages, long cost) {
    for (int i = 0; i < messages; i++) {
      data.add(cost);
    }
  }

  /**
   * @param change 1 for a subscription, -1 for its end
   */
  void noticeSent(int change, long cost) {
    subscriptions += change;
    if (share != NONE) {
      notices.add(cost + 1);
    }
  }

  void acknowledged(long cost) {
    removeUpTo(data, cost);
    removeUpTo(notices, cost);
  }

  /** Always true while too few are on their way for the dialler to answer. */
  boolean allowsNote() {
    return data.size() < ackStep(share) || used() < share;
  }

  /** Leaves room for the notes that earn the next acknowledgement. */
  boolean allowsSharing(int messages) {
    return share == NONE || used() + messages + Math.max(0, ackStep(share) - data.size()) <= share;
  }

  private int used() {
    return data.size() + notices.size() + subscriptions;
  }

  private static void removeUpTo(ArrayDeque<Long> costs, long cost) {
    while (!costs.isEmpty() && costs.getFirst() <= cost) {
      costs.removeFirst();
    }
  }
}
