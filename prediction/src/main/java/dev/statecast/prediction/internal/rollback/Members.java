package dev.statecast.prediction.internal.rollback;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Every object that is part of a world's state, with the values that it had after the last step.
 */
final class Members implements Handles {
  /** Copies exactly, and restores into the objects that were copied. */
  final Context context;

  final List<Column> columns = new ArrayList<>();

  /** In the order of the schema's classes. */
  final List<MemberTable> tables = new ArrayList<>();

  /** Those whose place an undone step has changed. */
  final List<Member> moved = new ArrayList<>();

  /** Where changes go. */
  StepChanges log = new StepChanges();

  /** NetIds and ids come from this one count, so that they mostly agree. */
  int lastId = NetId.of(1, 0);

  private final Environment env;
  private final @Nullable MemberTable[] byClass;
  private final IdentityHashMap<Object, Member> byObject = new IdentityHashMap<>();

  /** They get their rows after the diff, under which no row may move. */
  private final List<Member> waiting = new ArrayList<>();

  private int unspawned;

  Members(Environment env) {
    this.env = env;
    context = env.context.forkWithSecrets(this);
    context.keepsObjects = true;
    context.keepsKinds = true;
    context.rebuilds = true;
    byClass = new MemberTable[env.schema.classes.size()];
  }

  @Nullable Member find(@Nullable Object actor) {
    return byObject.get(actor);
  }

  @Nullable MemberTable tableOf(ClassModel model) {
    return byClass[model.index];
  }

  boolean hasUnspawned() {
    return unspawned > 0;
  }

  int nextId() {
    if (lastId == -2) {
      throw new IllegalStateException("this match has used up its NetIds");
    }
    return ++lastId;
  }

  /** It has no row until {@link #diff} ends. */
  Member add(int id, Object actor, ClassModel model) {
    MemberTable table = byClass[model.index];
    if (table == null) {
      table = new MemberTable(model, this);
      byClass[model.index] = table;
    }
    Member member = new Member(id, actor, table);
    byObject.put(actor, member);
    waiting.add(member);
    return member;
  }

  @Override
  public Handle ofActor(Object actor) {
    Member member = byObject.get(actor);
    if (member != null) {
      return member;
    }
    ClassModel model = env.schema.require(actor.getClass());
    return add(nextId(), actor, model);
  }

  /** Logs the values that have changed, and then all those of the new members. */
  void diff() {
    for (int i = 0; i < tables.size(); i++) {
      for (LayerCopy layer : tables.get(i).layers) {
        try {
          layer.copy(0, layer.size());
        } catch (Throwable thrown) {
          fail("cannot record a " + tables.get(i).model.name + " for rolling back", thrown);
        }
        layer.plain.keepNoted(log);
      }
    }
    for (int i = 0; i < waiting.size(); i++) {
      Member member = waiting.get(i);
      if (member.table.rows.isEmpty() && !tables.contains(member.table)) {
        tables.add(member.table);
        tables.sort(Comparator.comparingInt(table -> table.model.index));
      }
      member.row = member.table.rows.size();
      move(member, Place.UNSPAWNED);
      for (LayerCopy layer : member.table.layers) {
        layer.keepAll(member.row);
      }
    }
    waiting.clear();
  }

  /** Changes a member's place, and logs that. With null it ceases to be one. */
  void move(Member member, @Nullable Place place) {
    if (place == null) {
      for (LayerCopy layer : member.table.layers) {
        layer.logRemoval(member.row);
      }
    }
    log.addPlace(member, place);
    place(member, member.row, place);
  }

  /** Takes a step's changes back. The objects and the world are as they were until told. */
  void undo(StepChanges changes) {
    for (int i = changes.size() - 1; i >= 0; i--) {
      int run = changes.runEndingAt(i);
      if (run > 0) {
        columns.get(changes.column(i)).layer().stale.undoRun(changes, i + 1 - run, i + 1);
        i -= run - 1;
      } else if (changes.isPlace(i)) {
        place(changes.member(i), changes.row(i), changes.place(i, false));
        noteMoved(changes.member(i));
      } else if (!changes.has(i, StepChanges.NO_BEFORE)) {
        Column column = columns.get(changes.column(i));
        column.layer().undo(changes, i, column.field());
      }
    }
    lastId = changes.lastIdBefore;
  }

  void noteMoved(Member member) {
    if (!member.isMoved) {
      member.isMoved = true;
      moved.add(member);
    }
  }

  /** Makes another object the member. Its properties become stale. */
  void replaceObject(Member member, Object actor) {
    byObject.remove(member.actor);
    byObject.put(actor, member);
    member.actor = actor;
    member.table.put(member, member.row);
    for (LayerCopy layer : member.table.layers) {
      for (Field field : layer.layout.fields) {
        layer.stale.mark(member.row, field);
      }
    }
  }

  /** Has every set and map of actors filled again. */
  void markHashed() {
    for (int i = 0; i < tables.size(); i++) {
      for (LayerCopy layer : tables.get(i).layers) {
        layer.stale.markHashed();
      }
    }
  }

  void writeStale() {
    writeStale(WriteOrder.FIRST);
    for (int i = 0; i < tables.size(); i++) {
      tables.get(i).repairWritten();
    }
    writeStale(WriteOrder.HOLDS_ACTORS);
    writeStale(WriteOrder.HASHES_ACTORS);
    for (int i = 0; i < tables.size(); i++) {
      tables.get(i).repairWritten();
    }
  }

  void fail(String what, Throwable thrown) {
    env.failures.add(what, thrown);
  }

  private void writeStale(WriteOrder turn) {
    for (int i = 0; i < tables.size(); i++) {
      for (LayerCopy layer : tables.get(i).layers) {
        layer.stale.write(turn);
      }
    }
  }

  private void place(Member member, int row, @Nullable Place place) {
    Place before = member.place;
    unspawned += countOf(place) - countOf(before);
    member.place = place;
    if (before == null) {
      member.table.insert(member, row);
      byObject.put(member.actor(), member);
    } else if (place == null) {
      member.table.remove(member);
      byObject.remove(member.actor);
    }
  }

  private static int countOf(@Nullable Place place) {
    return place != null && !place.isSpawned() ? 1 : 0;
  }
}
