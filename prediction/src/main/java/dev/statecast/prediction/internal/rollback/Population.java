package dev.statecast.prediction.internal.rollback;

import dev.statecast.NetId;
import dev.statecast.internal.authority.ActorHook;
import dev.statecast.internal.authority.Authority;
import dev.statecast.internal.authority.Families;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.environment.Isolation;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ClassTable;
import dev.statecast.internal.util.Attachments;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps a world's spawns, families and players in step with its members' places, both ways. */
final class Population implements Isolation, ActorHook {
  private static final Attachments.Key<Integer> PLAYER = new Attachments.Key<>();

  /** Whether actors may be spawned, despawned and given parents. */
  boolean isOpen;

  /** The actors that have been spawned since the last step was recorded, oldest first. */
  final List<ActorRecord> spawned = new ArrayList<>();

  private final Members members;
  private final Actors actors;
  private final Authority authority;

  /** The objects whose place may have changed. */
  private final List<Object> touched = new ArrayList<>();

  /** By a class's index. */
  private final int[] seenParentEdits;

  /** The NetId of an actor that comes back or from a snapshot; else 0. */
  private int givenNetId;

  Population(Environment env, Actors actors, Authority authority, Members members) {
    this.actors = actors;
    this.authority = authority;
    this.members = members;
    seenParentEdits = new int[env.schema.classes.size()];
  }

  /** Who steers an actor, or else its nearest ancestor that has a player. */
  static int playerOf(ActorRecord actor) {
    for (ActorRecord each = actor; each != null; each = each.parent()) {
      Integer player = each.get(PLAYER);
      if (player != null) {
        return player;
      }
    }
    return WorldHistory.NO_PLAYER;
  }

  void steer(ActorRecord actor, int player) {
    if (player != WorldHistory.NO_PLAYER || actor.get(PLAYER) != null) {
      actor.relations().set(PLAYER, player == WorldHistory.NO_PLAYER ? null : player);
      touched.add(actor.actor());
    }
  }

  @Override
  public int nextNetId() {
    return givenNetId != NetId.NONE ? givenNetId : members.nextId();
  }

  @Override
  public void checkMayChange() {
    if (!isOpen) {
      throw new IllegalStateException(
          "every peer of a match must do the same, so spawn, despawn and set parents in a step,"
              + " or on the host before its first tick");
    }
  }

  @Override
  public void spawned(ActorRecord actor) {
    spawned.add(actor);
  }

  @Override
  public void leaving(ActorRecord actor) {
    touched.add(actor.actor());
  }

  /** Takes in the actors that the world has. No later NetId is lower than theirs. */
  void adoptAll() {
    spawned.clear();
    spawned.addAll(actors.inOrder(actors.records()));
    for (ActorRecord record : spawned) {
      if (Integer.compareUnsigned(record.netId, members.lastId) > 0) {
        members.lastId = record.netId;
      }
    }
  }

  /** Makes members of the new actors, before any reference to one is copied. */
  void addSpawned() {
    for (int i = 0; i < spawned.size(); i++) {
      ActorRecord record = spawned.get(i);
      if (record.isPresent()) {
        if (members.find(record.actor) == null) {
          // Another object may have this fixed NetId later, while a property still holds this one.
          int id = record.model().fixedNetId == 0 ? record.netId : members.nextId();
          members.add(id, record.actor(), record.model());
        }
        touched.add(record.actor());
      }
    }
  }

  /** Logs the places that have changed in the world. */
  void recordPlaces() {
    for (int i = 0; i < touched.size(); i++) {
      recordPlace(members.find(touched.get(i)));
    }
    for (int i = 0; i < actors.tables.size(); i++) {
      ClassTable table = actors.tables.get(i);
      if (table.parentEdits != seenParentEdits[table.model.index]) {
        for (int row = 0; row < table.size(); row++) {
          recordPlace(members.find(table.record(row).actor));
        }
      }
    }
  }

  /** Makes the world agree with the places of the members that have moved. */
  void restorePlaces() {
    List<Member> moved = members.moved;
    for (int i = 0; i < moved.size(); i++) {
      unspawnIfOutdated(moved.get(i));
    }
    for (int i = 0; i < moved.size(); i++) {
      Member member = moved.get(i);
      if (member.place != null && member.place.isSpawned() && member.record == null) {
        spawn(member, member.place);
      }
    }
    for (int i = 0; i < moved.size(); i++) {
      Member member = moved.get(i);
      member.isMoved = false;
      if (member.place != null) {
        link(member, member.place);
      }
    }
    moved.clear();
  }

  void spawn(Member member, Place place) {
    givenNetId = place.netId();
    try {
      member.record = authority.spawnNew(member.actor(), member.table.model, null);
    } finally {
      givenNetId = NetId.NONE;
    }
  }

  /** Gives a spawned member its parent and its player. */
  void link(Member member, Place place) {
    ActorRecord record = member.record;
    Member parent = place.parent();
    if (record != null) {
      if (parent != null) {
        Families.link(record, parent.record, place.heldAs());
        record.relations().isTransient = place.isTransient();
      }
      steer(record, place.player());
    }
  }

  /** Takes the world and the members to agree. */
  void settle() {
    spawned.clear();
    touched.clear();
    for (int i = 0; i < actors.tables.size(); i++) {
      seenParentEdits[actors.tables.get(i).model.index] = actors.tables.get(i).parentEdits;
    }
  }

  private void recordPlace(@Nullable Member member) {
    if (member != null) {
      member.record = actors.recordOf(member.actor());
      Place place =
          member.record == null
              ? Place.UNSPAWNED
              : placeOf(member.record, Objects.requireNonNull(member.place));
      if (!place.equals(member.place)) {
        members.move(member, place);
      }
    }
  }

  private Place placeOf(ActorRecord record, Place before) {
    ActorRecord parent = record.parent();
    Integer player = record.get(PLAYER);
    return new Place(
        record.netId,
        parent == null ? null : members.find(parent.actor),
        parent == null ? null : record.heldAs(),
        record.holder() != null && record.isTransient(),
        player == null ? WorldHistory.NO_PLAYER : player,
        before.netId() == record.netId ? before.spawnStep() : members.log.step);
  }

  /** Sets it loose in any case, so that linking cannot meet a cycle. */
  private void unspawnIfOutdated(Member member) {
    ActorRecord record = member.record;
    if (record == null) {
      return;
    } else if (record.parent() != null) {
      Families.link(record, null, null);
    }
    if (member.place == null || member.place.netId() != record.netId) {
      for (ActorRecord child : List.copyOf(record.children())) {
        Families.link(child, null, null);
        Member ofChild = members.find(child.actor);
        if (ofChild != null) {
          members.noteMoved(ofChild);
        }
      }
      authority.remove(record);
      member.record = null;
    }
  }
}
