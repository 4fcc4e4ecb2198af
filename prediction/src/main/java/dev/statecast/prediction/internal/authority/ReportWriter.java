package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.DrivenField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.ReportField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;

/** Writes a frame's {@code StepReport}: which of a client's inputs the frame's state includes. */
final class ReportWriter {
  private final StepClock clock;
  private final VisibilityFilter visibility;
  private final ExactValues exact;
  private final IntList followed = new IntList();
  private final Set<ActorRecord> written = Collections.newSetFromMap(new IdentityHashMap<>());

  ReportWriter(Parts parts) {
    clock = parts.clock;
    visibility = parts.engine.visibility;
    exact = new ExactValues(parts.engine.env);
  }

  void write(Player player, long tick, WireWriter out) {
    int report = out.beginField(FrameField.STEP_REPORT);
    out.varint64Field(ReportField.STEP, clock.steps);
    out.varintField(ReportField.RATE, clock.rate);
    out.varint64Field(ReportField.LAST_INPUT, player.lastInput);
    out.varintField(ReportField.BUFFERED, (int) Math.round(8 * player.buffer.level()));
    out.varintField(ReportField.WANTED, (int) Math.round(8 * player.buffer.wanted()));
    followed.truncate(0);
    for (int i = 0; i < player.drives.size(); i++) {
      writeDrive(out, player.drives.get(i), player.peer, tick);
    }
    writeSpawns(out, player);
    for (int i = 0; i < player.owned.size(); i++) {
      follow(out, player.owned.get(i), player.peer, tick);
    }
    if (!player.spawned.isEmpty() || !player.watched.isEmpty()) {
      player.spawned.removeIf(record -> !record.isWrittenHere());
      player.spawned.forEach(record -> follow(out, record, player.peer, tick));
      player.watched.forEach(record -> follow(out, record, player.peer, tick));
    }
    NetIdLists.write(out, ReportField.FOLLOWED, followed);
    out.end(report);
    written.clear();
    player.owesReport = false;
  }

  private void writeDrive(WireWriter out, Drive drive, Peer peer, long tick) {
    boolean isCurrent = isCurrent(drive.record, peer, tick);
    int entry = out.beginField(ReportField.DRIVEN);
    out.varintField(DrivenField.NET_ID, drive.record.netId);
    out.varintField(DrivenField.EPOCH, drive.epoch());
    out.varint64Field(DrivenField.LAST_INPUT, drive.lastInput());
    out.varint64Field(DrivenField.STEP, drive.step());
    if (!isCurrent) {
      out.varintField(DrivenField.STALE, 1);
    }
    out.end(entry);
    if (isCurrent) {
      writeExact(out, drive.record, peer);
    }
  }

  /** This frame has each of them whole, and takes the stream, so once is enough. */
  private void writeSpawns(WireWriter out, Player player) {
    if (player.unreported.isEmpty()) {
      return;
    }
    player.unreported.removeIf(spawn -> !isShown(spawn.actor(), player.peer));
    int spawns = out.beginField(ReportField.SPAWNS);
    for (Player.Spawn spawn : player.unreported) {
      out.varint(spawn.actor().netId);
      out.varint(spawn.spawner());
      out.varint64(spawn.input());
    }
    out.end(spawns);
    for (Player.Spawn spawn : player.unreported) {
      followed.add(spawn.actor().netId);
      writeExact(out, spawn.actor(), player.peer);
    }
    player.unreported.clear();
  }

  private void follow(WireWriter out, ActorRecord record, Peer peer, long tick) {
    if (!written.contains(record) && isCurrent(record, peer, tick) && isShown(record, peer)) {
      followed.add(record.netId);
      writeExact(out, record, peer);
    }
  }

  private void writeExact(WireWriter out, ActorRecord top, Peer peer) {
    for (ActorRecord record : top.family()) {
      if (written.add(record) && exact.hasAny(record.model()) && isShown(record, peer)) {
        exact.write(out, record, record.owner() == peer);
      }
    }
  }

  private boolean isShown(ActorRecord record, Peer peer) {
    return record.isWrittenHere() && visibility.shows(peer, record);
  }

  /** An interval or a budget may keep an actor's newest values out of a frame. */
  private static boolean isCurrent(ActorRecord record, Peer peer, long tick) {
    for (ChannelSlot slot = record.slots; slot != null; slot = slot.next) {
      Subscription subscription = peer.subscriptionTo(slot.channel);
      boolean hasAll = record.owner() != peer || slot.channel == peer.privateChannel;
      if (hasAll && subscription != null && subscription.currentTick == tick) {
        return true;
      }
    }
    return false;
  }
}
