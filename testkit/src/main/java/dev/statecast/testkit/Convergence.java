package dev.statecast.testkit;

import dev.statecast.Connection;
import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.world.Entry;
import dev.statecast.internal.world.Sight;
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
  private record Original(Node node, Connection toHolder, Entry entry) {}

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
      for (Connection connection : Sight.links(node.engine)) {
        TestLink link = Node.linkOf(connection);
        if (link == null || link.remote != holder || node == holder) {
          continue;
        }
        for (Entry entry : node.engine.actors.entries()) {
          if (Sight.sees(connection, entry)
              && (!originals.containsKey(entry.netId) || comesOver(entry.netId, link))) {
            originals.put(entry.netId, new Original(node, connection, entry));
          }
        }
      }
    }
  }

  /** Of several worlds that offer one actor, a replica follows one. */
  private boolean comesOver(int netId, TestLink sendersEnd) {
    Entry replica = holder.engine.actors.entry(netId);
    TestLink link = replica == null ? null : upstreamOf(replica);
    return link != null && link.isOtherEndOf(sendersEnd);
  }

  private void compareActors() {
    for (Original original : originals.values()) {
      Entry replica = holder.engine.actors.entry(original.entry.netId);
      boolean classIsKnown = holder.engine.schema.byNumber(original.entry.model().number) != null;
      if (replica == null || holder.engine.actors.find(replica.netId) == null) {
        if (classIsKnown) {
          differences.add(
              original.entry + " is on " + original.node.name + " and missing on " + holder.name);
        }
      } else if (classIsKnown && replica.model().number != original.entry.model().number) {
        differences.add(original.entry + " is a " + replica.model().name + " on " + holder.name);
      } else if (Sight.upstream(replica) != null && hasObject(original.node, original.entry)) {
        compareLayers(original, replica);
      }
    }
    for (Entry entry : holder.engine.actors.entries()) {
      if (upstreamOf(entry) != null && !originals.containsKey(entry.netId)) {
        differences.add(entry + " is on " + holder.name + ", which should not have it");
      }
    }
  }

  /** A replica has null for an actor that was never spawned, which no game means. */
  private void findUnspawned() {
    for (Entry entry : holder.engine.actors.entries()) {
      if (Sight.upstream(entry) != null || entry.isNeverSent() || !hasObject(holder, entry)) {
        continue;
      }
      for (LayerView view : entry.model().views) {
        for (Field field : view.ownerFields) {
          if (view.layer.holdsReference(field)) {
            findUnspawned(entry, Snapshot.take(holder.engine, entry.actor(), view.layer, field));
          }
        }
        for (Field field : view.ownerFrozenFields) {
          Snapshot first = holder.initialValues.get(entry, field);
          if (first != null) {
            findUnspawned(entry, first);
          }
        }
      }
    }
  }

  private void findUnspawned(Entry entry, Snapshot snapshot) {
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
              entry, snapshot.field.path, holder.name, name));
    }
  }

  private void compareLayers(Original original, Entry replica) {
    LayerView[] views = original.entry.model().views;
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
      Original original, LayerView view, Field field, Entry replica, Value actual, Value rounded) {
    Node source = original.node;
    Object actor = original.entry.actor();
    boolean loan = Sight.isLoan(original.toHolder, original.entry);
    boolean owns = loan || original.toHolder.equals(source.world.owner(actor));
    Condition condition = view.condition(field);
    boolean frozen =
        condition == Condition.INITIAL_ONLY || (condition == Condition.INITIAL_OR_OWNER && !owns);
    Snapshot snapshot =
        frozen && original.entry.isAtHome()
            ? source.initialValues.get(original.entry, field)
            : Snapshot.ofOriginal(source.engine, original.entry, view.layer, field);
    if (snapshot == null
        || (condition == Condition.SERVER_ONLY && Sight.isFromSibling(replica))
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
    } else {
      right = expected.isMatchedBy(actual) || expected.isMatchedBy(rounded);
    }
    if (!right) {
      differences.add(
          String.format(
              "%s: %s is %s on %s and %s on %s%s",
              original.entry,
              field.path,
              shorten(expected),
              source.name,
              shorten(actual),
              holder.name,
              note));
    }
  }

  private boolean mayBeFromConstructor(Entry replica, int depth, Field field, Value actual) {
    Object fresh = replica.model().layer.create();
    ClassModel layer = replica.model().views[depth].layer;
    return fresh == null
        || held(fresh, layer, Objects.requireNonNull(layer.layout.byNumber(field.number)))
            .isMatchedBy(actual);
  }

  /** What the holder should make of a reference in one of the source's actors. */
  private Value seen(Node source, Snapshot.Target target) {
    Entry entry = target.entry;
    if (target.actor == null || (entry != null && Sight.livesElsewhere(source.engine, entry))) {
      Entry there = holder.engine.actors.entry(entry == null ? target.netId : entry.netId);
      return there != null && hasObject(holder, there) ? reference(there) : Value.OUT_OF_SIGHT;
    }
    if (entry == null || source.engine.actors.entry(entry.netId) != entry) {
      return Value.OUT_OF_SIGHT;
    }
    Entry there = holder.engine.actors.entry(entry.netId);
    boolean inSight =
        there == null
            ? originals.containsKey(entry.netId)
                && holder.engine.schema.byNumber(entry.model().number) != null
            : originals.containsKey(entry.netId) || upstreamOf(there) == null;
    return inSight ? reference(entry) : Value.OUT_OF_SIGHT;
  }

  private Value held(Object actor, ClassModel layer, Field field) {
    return held(Snapshot.take(holder.engine, actor, layer, field));
  }

  private static Value held(Snapshot snapshot) {
    return snapshot.value(
        target -> target.entry == null ? NOT_IN_THE_WORLD : reference(target.entry));
  }

  /** A component that has lost its holder has no object while it waits for the next send. */
  private static boolean hasObject(Node node, Entry entry) {
    return node.engine.actors.find(entry.netId) != null;
  }

  private static Value reference(Entry entry) {
    return new Value.Leaf("NetId " + Integer.toUnsignedString(entry.netId), false);
  }

  private static @Nullable TestLink upstreamOf(Entry entry) {
    Connection upstream = Sight.upstream(entry);
    return upstream == null ? null : Node.linkOf(upstream);
  }

  private static String shorten(Value value) {
    String text = value.toString();
    return text.length() > MAX_VALUE_CHARS ? text.substring(0, MAX_VALUE_CHARS) + "..." : text;
  }
}
