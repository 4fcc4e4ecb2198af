package dev.statecast.internal.cluster;

import dev.statecast.internal.cluster.WaitingCalls.Arrival;
import dev.statecast.internal.net.Peer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The calls for another server that it has not acknowledged. Their callers stay connected when the
 * link to it ends, so they go again over the next one, and their serials tell it which have run.
 */
final class ForwardedCalls {
  private static final long UNFRAMED = Long.MAX_VALUE;

  /** A call, and the tick of a frame by which it has been sent. */
  private static final class Entry {
    final Arrival arrival;
    final long bytes;
    long tick = UNFRAMED;

    Entry(Arrival arrival) {
      this.arrival = arrival;
      bytes = arrival.heapBytes();
    }

    boolean isOf(UUID caller) {
      return arrival.caller().equals(caller);
    }
  }

  private final Deque<Entry> sent = new ArrayDeque<>();
  private final Deque<Entry> held = new ArrayDeque<>();
  private final Map<UUID, Long> bytesByCaller = new HashMap<>();
  private final long maxBytes;
  private long bytes;

  /** The link that has taken the sent ones. */
  private @Nullable Peer link;

  ForwardedCalls(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** The link, if a call may take it now. */
  @Nullable Peer freeLink() {
    return held.isEmpty() && hasRoomInLink() ? link : null;
  }

  void addSent(Arrival arrival) {
    add(new Entry(arrival), sent);
  }

  /** Keeps a call until a link is free, or returns false if there is no room. */
  boolean hold(Arrival arrival) {
    return add(new Entry(arrival), held);
  }

  /** Lets go of the calls of a client that has gone, since each keeps its whole connection. */
  void forget(UUID caller) {
    if (bytesByCaller.containsKey(caller)) {
      removeAllOf(caller, sent);
      removeAllOf(caller, held);
    }
  }

  /** Forgets the acknowledged calls. Call it only while the outbox is empty. */
  void trim() {
    if (link == null || sent.isEmpty()) {
      return;
    } else if (link.isOpen() && link.calls.bytes() == 0) {
      for (var newestFirst = sent.descendingIterator(); newestFirst.hasNext(); ) {
        Entry each = newestFirst.next();
        if (each.tick != UNFRAMED) {
          break;
        }
        each.tick = link.session.lastTick();
      }
    }
    while (!sent.isEmpty() && sent.element().tick <= link.session.acked) {
      release(sent.remove());
    }
  }

  /** Moves to the server's present link, and takes out the calls that can go now, oldest first. */
  List<Arrival> takeDue(@Nullable Peer present) {
    if (link != present) {
      link = present;
      while (!sent.isEmpty()) {
        held.addFirst(sent.removeLast());
      }
    }
    if (held.isEmpty() || !hasRoomInLink()) {
      return List.of();
    }
    List<Arrival> due = new ArrayList<>();
    for (Entry each : held) {
      // A call that wanted a result has failed with its link, so it is not sent again.
      due.add(each.arrival.call().request == 0 ? each.arrival : each.arrival.skipped());
      release(each);
    }
    held.clear();
    return due;
  }

  private boolean hasRoomInLink() {
    return link != null && link.isOpen() && !link.calls.isCrowded();
  }

  /** Makes room at the cost of the caller that has most, so that a flood hurts nobody else. */
  private boolean add(Entry entry, Deque<Entry> to) {
    to.add(entry);
    count(entry, entry.bytes);
    while (bytes > maxBytes) {
      UUID most = Collections.max(bytesByCaller.entrySet(), Map.Entry.comparingByValue()).getKey();
      // Those that were sent have most likely arrived.
      if (!removeAllOf(most, sent)) {
        Entry lost = removeNewestHeldOf(most);
        if (lost == entry) {
          return false;
        }
        lost.arrival.from().countDropped();
      }
    }
    return true;
  }

  private boolean removeAllOf(UUID caller, Deque<Entry> entries) {
    entries.stream().filter(each -> each.isOf(caller)).forEach(this::release);
    return entries.removeIf(each -> each.isOf(caller));
  }

  private Entry removeNewestHeldOf(UUID caller) {
    for (var newestFirst = held.descendingIterator(); ; ) {
      Entry each = newestFirst.next();
      if (each.isOf(caller)) {
        newestFirst.remove();
        release(each);
        return each;
      }
    }
  }

  private void release(Entry entry) {
    count(entry, -entry.bytes);
  }

  private void count(Entry entry, long change) {
    bytes += change;
    bytesByCaller.merge(entry.arrival.caller(), change, (a, b) -> a + b == 0 ? null : a + b);
  }
}
