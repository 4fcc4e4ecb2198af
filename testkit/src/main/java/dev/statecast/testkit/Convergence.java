package dev.statecast.testkit;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.value.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Compares one world's replicas with what the worlds that it is linked to mean it to see. */
final class Convergence {
  private static final int MAX_VALUE_CHARS = 400;
  private static final Value NOT_IN_THE_WORLD =
      new Value.Leaf("an object that is not in the world", false);

  /** An actor of another world, and that world's connection to the holder. */
  private record Original(Node node, Connection toHolder, ActorRecord record) {}

  private final Node holder;
  private final List<String> differences;
  private final Map<Integer, Original> originals = new TreeMap<>();

  private Convergence(Node holder, List<String> differences) {
    this.holder = holder;
    this.differences = differences;
  }

  /** One line for each difference. */
  static List<String> differences(Collection<Node> nodes) {
    List<String> differences = new ArrayList<>();
    for (Node node : nodes) {
      if (!node.closed) {
        Convergence convergence = new Convergence(node, differences);
        convergence.findOriginals(nodes);
        convergence.compareActors();
        convergence.findUnspawned();
      }
    }
    return differences;
  }

  private void findOriginals(Collection<Node> nodes) {
    for (Node node : nodes) {
      for (Connection connection : node.engine.probe.links()) {
        TestLink link = Node.linkOf(connection);
        if (link == null || link.remote != holder || node == holder) {
          continue;
        }
        for (ActorRecord record : node.engine.actors.records()) {
          if (isMeantToHave(node, connection, record)
              && (!originals.containsKey(record.netId) || comesOver(record.netId, link))) {
            originals.put(record.netId, new Original(node, connection, record));
          }
        }
      }
    }
  }

  /** Of several worlds that offer one actor, a replica follows one. */
  private boolean comesOver(int netId, TestLink sendersEnd) {
    ActorRecord replica = holder.engine.actors.record(netId);
    TestLink link = replica == null ? null : upstreamOf(replica);
    return link != null && link.isOtherEndOf(sendersEnd);
  }

  private void compareActors() {
    for (Original original : originals.values()) {
      ActorRecord replica = holder.engine.actors.record(original.record.netId);
      boolean classIsKnown =
          holder.engine.env.schema.byNumber(original.record.model().number) != null;
      if (replica == null || holder.engine.actors.find(replica.netId) == null) {
        if (classIsKnown) {
          differences.add(
              original.record + " is on " + original.node.name + " and missing on " + holder.name);
        }
      } else if (classIsKnown && replica.model().number != original.record.model().number) {
        differences.add(original.record + " is a " + replica.model().name + " on " + holder.name);
      } else if (replica.replica != null && hasObject(original.node, original.record)) {
        compareLayers(original, replica);
      }
    }
    for (ActorRecord record : holder.engine.actors.records()) {
      if (upstreamOf(record) != null && !originals.containsKey(record.netId)) {
        differences.add(record + " is on " + holder.name + ", which should not have it");
      }
    }
  }

  /** A replica has null for an actor that was never spawned, which no game means. */
  private void findUnspawned() {
    for (ActorRecord record : holder.engine.actors.records()) {
      if (record.replica != null || record.isNeverSent() || !hasObject(holder, record)) {
        continue;
      }
      for (LayerView view : record.model().views) {
        for (Field field : view.ownerFields) {
          if (view.layer.holdsReference(field)) {
            findUnspawned(record, Snapshot.take(holder.engine, record.actor(), view.layer, field));
          }
        }
        for (Field field : view.ownerFrozenFields) {
          Snapshot first = holder.initialValues.get(record, field);
          if (first != null) {
            findUnspawned(record, first);
          }
        }
      }
    }
  }

  private void findUnspawned(ActorRecord record, Snapshot snapshot) {
    Set<String> classes = new TreeSet<>();
    snapshot.value(
        target -> {
          Object actor = target.actor;
          if (actor != null && holder.engine.actors.unspawned.isUnspawned(actor)) {
            classes.add(actor.getClass().getName());
          }
          return Value.NULL;
        });
    for (String name : classes) {
      differences.add(
          String.format(
              "%s: %s on %s holds a %s that was never spawned",
              record, snapshot.field.path, holder.name, name));
    }
  }

  private void compareLayers(Original original, ActorRecord replica) {
    LayerView[] views = original.record.model().views;
    for (int depth = 0; depth < Math.min(views.length, replica.model().views.length); depth++) {
      ClassModel theirLayer = replica.model().views[depth].layer;
      for (Field field : views[depth].layer.layout.fields) {
        Field theirs = theirLayer.layout.byNumber(field.number);
        if (theirs != null && theirLayer.number == views[depth].layer.number) {
          Value actual = held(replica.actor(), theirLayer, theirs);
          // A former authority still has the exact value that it sent rounded.
          Value rounded = held(Snapshot.asSent(holder.engine, replica.actor(), theirLayer, theirs));
          compare(original, views[depth], field, replica, actual, rounded);
        }
      }
    }
  }

  private void compare(
      Original original,
      LayerView view,
      Field field,
      ActorRecord replica,
      Value actual,
      Value rounded) {
    Node source = original.node;
    Object actor = original.record.actor();
    boolean loan = original.toHolder.equals(original.record.home());
    boolean owns = loan || original.toHolder.equals(source.world.owner(actor));
    Condition condition = view.condition(field);
    boolean frozen =
        condition == Condition.INITIAL_ONLY || (condition == Condition.INITIAL_OR_OWNER && !owns);
    Snapshot snapshot =
        frozen && original.record.isAtHome()
            ? source.initialValues.get(original.record, field)
            : Snapshot.ofOriginal(source.engine, original.record, view.layer, field);
    if (snapshot == null
        || (condition == Condition.SERVER_ONLY && replica.isFromPartner())
        || (condition == Condition.SKIP_OWNER && owns && !loan)
        || (loan && (frozen || condition == Condition.SERVER_ONLY))) {
      return;
    }
    Value expected = snapshot.value(target -> seen(source, target));
    boolean right;
    String note = frozen ? "; the first is its value at the first send" : "";
    if (condition == Condition.SERVER_ONLY) {
      right =
          actual.isBlank()
              || !expected.isMatchedBy(actual)
              || mayBeFromConstructor(replica, view.layer.depth, field, actual);
      note = ", though it is server-only";
    } else if (condition == Condition.OWNER_ONLY && !owns) {
      right = actual.isBlank();
      note = ", which is not the owner and should have zero or null";
    } else if (field.member.name().equals(Member.OUTER) && expected.isBlank()) {
      // An inner object keeps an outer instance while that actor is away.
      right = true;
    } else {
      right = expected.isMatchedBy(actual) || expected.isMatchedBy(rounded);
    }
    if (!right) {
      differences.add(
          String.format(
              "%s: %s is %s on %s and %s on %s%s",
              original.record,
              field.path,
              shorten(expected),
              source.name,
              shorten(actual),
              holder.name,
              note));
    }
  }

  private boolean mayBeFromConstructor(ActorRecord replica, int depth, Field field, Value actual) {
    Object fresh = holder.engine.factories.prototype(replica.model());
    ClassModel layer = replica.model().views[depth].layer;
    return fresh == null
        || held(fresh, layer, Objects.requireNonNull(layer.layout.byNumber(field.number)))
            .isMatchedBy(actual);
  }

  /** What the holder should make of a reference in one of the source's actors. */
  private Value seen(Node source, Snapshot.Target target) {
    ActorRecord record = target.record;
    if (target.actor == null
        || (record != null && source.engine.env.hasPartners && record.isOutOfSight())) {
      ActorRecord there = holder.engine.actors.record(record == null ? target.netId : record.netId);
      return there != null && hasObject(holder, there) ? reference(there) : Value.OUT_OF_SIGHT;
    }
    if (record == null || source.engine.actors.record(record.netId) != record) {
      return Value.OUT_OF_SIGHT;
    }
    ActorRecord there = holder.engine.actors.record(record.netId);
    boolean inSight =
        there == null
            ? originals.containsKey(record.netId)
                && holder.engine.env.schema.byNumber(record.model().number) != null
            : originals.containsKey(record.netId) || upstreamOf(there) == null;
    return inSight ? reference(record) : Value.OUT_OF_SIGHT;
  }

  private Value held(Object actor, ClassModel layer, Field field) {
    return held(Snapshot.take(holder.engine, actor, layer, field));
  }

  private static Value held(Snapshot snapshot) {
    return snapshot.value(
        target -> target.record == null ? NOT_IN_THE_WORLD : reference(target.record));
  }

  /** A component that has lost its holder has no object while it waits for the next send. */
  private static boolean hasObject(Node node, ActorRecord record) {
    return node.engine.actors.find(record.netId) != null;
  }

  private static Value reference(ActorRecord record) {
    return new Value.Leaf("NetId " + Integer.toUnsignedString(record.netId), false);
  }

  private static @Nullable TestLink upstreamOf(ActorRecord record) {
    return record.replica == null ? null : Node.linkOf(record.replica.upstream);
  }

  /** The world that has lent an actor has all of it. */
  private static boolean isMeantToHave(Node node, Connection connection, ActorRecord record) {
    return connection.equals(record.home())
        || node.engine.visibility.shows((Remote) connection, record);
  }

  private static String shorten(Value value) {
    String text = value.toString();
    return text.length() > MAX_VALUE_CHARS ? text.substring(0, MAX_VALUE_CHARS) + "..." : text;
  }
}
