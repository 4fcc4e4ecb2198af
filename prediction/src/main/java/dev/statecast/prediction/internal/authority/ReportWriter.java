package dev.statecast.prediction.internal.authority;

import dev.statecast.internal.net.Peer;
import dev.statecast.internal.schema.WireNumbers.DrivenField;
import dev.statecast.internal.schema.WireNumbers.FrameField;
import dev.statecast.internal.schema.WireNumbers.ReportField;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelSlot;
import dev.statecast.internal.state.Subscription;
import dev.statecast.internal.state.VisibilityFilter;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.NetIdLists;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** Writes a frame's {@code StepReport}: which of a client's inputs the frame's state includes. */
final class ReportWriter {
  private final StepClock clock;
  private final Actors actors;
  private final VisibilityFilter visibility;
  private final ExactValues exact;
  private final IntList followed = new IntList();
  private final Set<ActorRecord> written = Collections.newSetFromMap(new IdentityHashMap<>());

  ReportWriter(Parts parts) {
    clock = parts.clock;
    actors = parts.engine.actors;
    visibility = parts.engine.visibility;
    exact = new ExactValues(parts.engine.env);
  }

  void write(Player player, long tick, WireWriter out) {
    player.reports++;
    int report = out.beginField(FrameField.STEP_REPORT);
    out.varint64Field(ReportField.STEP, clock.steps);
    out.varintField(ReportField.RATE, clock.rate);
    out.varint64Field(ReportField.LAST_INPUT, player.lastInput);
    out.varintField(ReportField.BUFFERED, (int) Math.round(8 * player.buffer.level()));
    out.varintField(ReportField.WANTED, (int) Math.round(8 * player.buffer.wanted()));
    followed.truncate(0);
    for (int i = 0; i < player.drives.size(); i++) {
      writeDrive(out, player.drives.get(i), player, tick);
    }
    writeSpawns(out, player, tick);
    for (int i = 0; i < player.owned.size(); i++) {
      follow(out, player.owned.get(i), player, tick);
    }
    if (!player.spawned.isEmpty() || !player.watched.isEmpty()) {
      player.spawned.removeIf(record -> !record.isWrittenHere());
      player.spawned.forEach(record -> follow(out, record, player, tick));
      for (int netId : player.watched) {
        ActorRecord record = actors.present(netId);
        if (record != null && record.get(Drive.KEY) == null) {
          follow(out, record, player, tick);
        }
      }
    }
    int start = out.size();
    NetIdLists.write(out, ReportField.FOLLOWED, followed);
    if (player.followed.isKnown(out, start, player, tick) && followed.size() > 0) {
      out.truncate(start);
      out.varintField(ReportField.SAME_FOLLOWED, 1);
    }
    if (!player.exactValues.isEmpty()) {
      player.exactValues.values().removeIf(part -> part.serial != player.reports);
    }
    out.end(report);
    written.clear();
    player.owesReport = false;
  }

  private void writeDrive(WireWriter out, Drive drive, Player player, long tick) {
    boolean isCurrent = isCurrent(drive.record, player.peer, tick);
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
      writeExact(out, drive.record, player, tick);
    }
  }

  /** This frame has each of them whole, and takes the stream, so once is enough. */
  private void writeSpawns(WireWriter out, Player player, long tick) {
    if (player.unreported.isEmpty()) {
      return;
    }
    // The client will never hear of a spawner that has come and gone, so its spawner stands in.
    Map<ActorRecord, ActorRecord> standIns = new HashMap<>();
    for (Player.Spawn spawn : player.unreported) {
      if (!isShown(spawn.actor(), player.peer)) {
        standIns.put(spawn.actor(), standIns.getOrDefault(spawn.spawner(), spawn.spawner()));
      }
    }
    player.unreported.removeIf(spawn -> standIns.containsKey(spawn.actor()));
    int spawns = out.beginField(ReportField.SPAWNS);
    for (Player.Spawn spawn : player.unreported) {
      out.varint(spawn.actor().netId);
      out.varint(standIns.getOrDefault(spawn.spawner(), spawn.spawner()).netId);
      out.varint64(spawn.input());
    }
    out.end(spawns);
    for (Player.Spawn spawn : player.unreported) {
      followed.add(spawn.actor().netId);
      writeExact(out, spawn.actor(), player, tick);
    }
    player.unreported.clear();
  }

  private void follow(WireWriter out, ActorRecord record, Player player, long tick) {
    if (!written.contains(record)
        && isCurrent(record, player.peer, tick)
        && isShown(record, player.peer)) {
      followed.add(record.netId);
      writeExact(out, record, player, tick);
    }
  }

  private void writeExact(WireWriter out, ActorRecord top, Player player, long tick) {
    for (ActorRecord record : top.family()) {
      if (written.add(record) && exact.hasAny(record.model()) && isShown(record, player.peer)) {
        int start = out.size();
        exact.write(out, record, record.owner() == player.peer);
        Repeated part = player.exactValues.computeIfAbsent(record, same -> new Repeated());
        out.truncate(part.isKnown(out, start, player, tick) ? start : out.size());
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
      if (hasAll && subscription != null && subscription.currentTick() == tick) {
        return true;
      }
    }
    return false;
  }
}
