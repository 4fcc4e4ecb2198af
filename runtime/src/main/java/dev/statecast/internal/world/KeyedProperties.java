package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.shape.PlacedKeys;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The properties of replicas whose sets and maps place actors by the game's own hashCode or order.
 * An authority may take such a key out, change it and put it back between two ticks. Only the
 * actor's change arrives, so the replica's collection is filled again when a key has moved.
 */
final class KeyedProperties {
  private final Context context;
  private final List<Property> all = new ArrayList<>();
  private final Map<Entry, List<Property>> byHolder = new HashMap<>();

  /** A client's frame must not cost time for what other clients hold. */
  private final Map<Peer, List<Property>> byClient = new HashMap<>();

  private PlacedKeys spare = new PlacedKeys();

  KeyedProperties(Context context) {
    this.context = context;
  }

  /** Notes the keys of a property that has just been written. */
  void record(Entry entry, Replica replica, ClassModel layer, Field field, Rows source) {
    Property known = find(entry, field);
    if (known != null) {
      known.source = source;
      known.keys.record(source, entry.row, field, context);
      return;
    }
    spare.record(source, entry.row, field, context);
    if (!spare.isEmpty()) {
      Property property = new Property(entry, replica, layer, field, source, spare);
      spare = new PlacedKeys();
      all.add(property);
      index(property);
    }
  }

  boolean haveMoved(Entry entry, Field field) {
    Property property = find(entry, field);
    return property != null && property.keys.haveMoved(context);
  }

  /**
   * Fills the collections whose keys have moved.
   *
   * @param sender whose frame has just been written, or null between frames
   */
  void refill(@Nullable Peer sender) {
    if (all.isEmpty()) {
      return;
    }
    if (sender == null && all.removeIf(Property::hasEnded)) {
      byHolder.clear();
      byClient.clear();
      all.forEach(this::index);
    }
    List<Property> some =
        sender == null || sender.isTrusted() ? all : byClient.getOrDefault(sender, List.of());
    for (int i = 0; i < some.size(); i++) {
      Property property = some.get(i);
      if (!property.hasEnded() && !property.replica.queued && property.keys.haveMoved(context)) {
        write(property);
      }
    }
  }

  private void write(Property property) {
    Entry entry = property.entry;
    context.rebuilds = true;
    context.limitCollisions(property.replica.upstream.isTrusted());
    try {
      RowCursor.of(property.source, context)
          .at(entry.row)
          .writeTo(entry.actor(), property.layer.layer, property.field.index);
      property.keys.record(property.source, entry.row, property.field, context);
    } catch (Throwable thrown) {
      property.hasFailed = true;
      PropertyWriter.blame(entry, property.field, thrown);
    } finally {
      context.rebuilds = false;
    }
  }

  private void index(Property property) {
    byHolder.computeIfAbsent(property.entry, entry -> new ArrayList<>()).add(property);
    Peer upstream = property.replica.upstream;
    if (!upstream.isTrusted()) {
      byClient.computeIfAbsent(upstream, client -> new ArrayList<>()).add(property);
    }
  }

  private @Nullable Property find(Entry entry, Field field) {
    List<Property> held = all.isEmpty() ? null : byHolder.get(entry);
    for (int i = 0; held != null && i < held.size(); i++) {
      if (held.get(i).field == field && !held.get(i).hasEnded()) {
        return held.get(i);
      }
    }
    return null;
  }

  private static final class Property {
    final Entry entry;
    final Replica replica;
    final ClassModel layer;
    final Field field;
    final PlacedKeys keys;
    Rows source;
    boolean hasFailed;

    Property(
        Entry entry, Replica replica, ClassModel layer, Field field, Rows source, PlacedKeys keys) {
      this.entry = entry;
      this.replica = replica;
      this.layer = layer;
      this.field = field;
      this.source = source;
      this.keys = keys;
    }

    /** Whether the property has gone, or is the game's own to write. */
    boolean hasEnded() {
      return hasFailed
          || !entry.isPresent()
          || entry.replica != replica
          || (replica.predicts()
              && replica.views[layer.depth].condition(field) == Condition.SKIP_OWNER);
    }
  }
}
