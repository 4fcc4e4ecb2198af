package dev.statecast.channeld;

import dev.statecast.spi.SharedParts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Collects a server's frames of one tick, and sends what several of them share only once. */
final class Groups {
  /** Each channel is a timer in the gateway, which has 65,535 of them for all servers. */
  static final int MAX_CHANNELS = 1_024;

  static final long IDLE_MILLIS = 30_000;

  private final Gateway gateway;
  private final int key;
  private final Map<Long, Group> groups = new HashMap<>();
  private final List<HeldFrame> held = new ArrayList<>();
  private final List<Group> touched = new ArrayList<>();

  /** The groups that have a channel or wait for one. */
  private final List<Group> withChannel = new ArrayList<>();

  private long nextSerial;

  Groups(Gateway gateway, int key) {
    this.gateway = gateway;
    this.key = key;
  }

  long nextSerial() {
    return nextSerial;
  }

  /** The most of a link's quota that a frame can take if its first parts are broadcast. */
  int mostMessages(AcceptedLink link, int length, SharedParts parts, int count) {
    // Its note, the end of a standing order, and a piece for the frame around another link's part.
    int messages = 3 + count + length / Window.PIECE_BYTES;
    for (int i = 0; i < count; i++) {
      Group group = groups.get(parts.group(i));
      messages += group != null && group.hasSubscriber(link) ? 0 : 2;
    }
    return messages;
  }

  void hold(AcceptedLink link, byte[] frame, int length, SharedParts parts, int count) {
    HeldFrame heldFrame = new HeldFrame(link, frame, length, parts, count);
    for (int i = 0; i < count; i++) {
      Group group = groups.computeIfAbsent(parts.group(i), id -> new Group());
      if (group.variants.isEmpty()) {
        touched.add(group);
      }
      Group.Variant variant = group.variant(parts.variant(i));
      int offset = parts.offset(i);
      if (parts.isCommon() && !variant.isWhole) {
        variant.isWhole = true;
        variant.bytes = Arrays.copyOf(frame, length);
        variant.offset = offset;
      } else if (variant.length == 0) {
        variant.bytes = Arrays.copyOfRange(frame, offset, offset + parts.length(i));
      }
      variant.length = parts.length(i);
      heldFrame.variants.add(variant);
    }
    held.add(heldFrame);
  }

  void flush() {
    if (touched.isEmpty()) {
      return;
    }
    held.removeIf(frame -> frame.link.isFinished());
    for (HeldFrame frame : held) {
      frame.variants.forEach(variant -> variant.takers.add(frame.link));
    }
    List<Pack> pieces = new ArrayList<>();
    for (Group group : touched) {
      share(group.mostTaken(), pieces);
      group.variants.clear();
    }
    held.forEach(HeldFrame::write);
    pieces.forEach(gateway::send);
    held.forEach(frame -> frame.link.out.resume());
    held.clear();
    touched.clear();
  }

  void leaveAll(AcceptedLink link) {
    withChannel.forEach(group -> group.leave(link));
  }

  void removeIdle(Collection<AcceptedLink> links) {
    long since = gateway.now() - IDLE_MILLIS;
    for (Iterator<Group> each = groups.values().iterator(); each.hasNext(); ) {
      Group group = each.next();
      if (group.usedAt < since && group.variants.isEmpty()) {
        each.remove();
        if (withChannel.remove(group) && !group.awaitsChannel) {
          links.forEach(link -> link.out.endOrderOn(group.channel));
          group.countRemoval();
          gateway.remove(group.channel);
        }
      }
    }
  }

  /** For when no link is left. */
  void removeAll() {
    withChannel.stream()
        .filter(group -> !group.awaitsChannel)
        .forEach(group -> gateway.remove(group.channel));
    withChannel.clear();
    groups.clear();
    held.clear();
    touched.clear();
  }

  boolean owns(int channel) {
    return withChannel.stream().anyMatch(group -> !group.awaitsChannel && group.channel == channel);
  }

  private void share(Group.Variant variant, List<Pack> pieces) {
    Group group = variant.group;
    if (variant.takers.size() < 2) {
      return;
    }
    group.usedAt = gateway.now();
    if (group.channel != Group.NO_CHANNEL) {
      group.subscribeExactly(variant.takers);
      group.lastSerial = Broadcast.serialAfter(group.lastSerial, nextSerial);
      nextSerial = group.lastSerial + 1;
      Broadcast broadcast =
          new Broadcast(group.lastSerial, variant.bytes, variant.offset, variant.length);
      broadcast.cut(key).forEach(piece -> pieces.add(Pack.shared(group.channel, piece)));
      variant.broadcast = broadcast;
    } else if (!group.awaitsChannel && withChannel.size() < MAX_CHANNELS) {
      requestChannel(group);
    }
  }

  private void requestChannel(Group group) {
    group.awaitsChannel = true;
    withChannel.add(group);
    gateway.create(
        "statecast group",
        channel -> {
          group.awaitsChannel = false;
          group.channel = channel;
          if (!withChannel.contains(group)) {
            gateway.remove(channel);
          }
        },
        () -> {
          group.awaitsChannel = false;
          withChannel.remove(group);
        });
  }
}
