package dev.statecast.internal.receive;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.receive.PropertyWriter.Postponed;
import dev.statecast.internal.shape.PlacedKeys;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Remote;
import dev.statecast.internal.state.Replica;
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
  private final ReplicaFields fields;
  private final List<Property> all = new ArrayList<>();
  private final Map<ActorRecord, List<Property>> byHolder = new HashMap<>();

  /** A client's frame must not cost time for what other clients hold. */
  private final Map<Remote, List<Property>> byClient = new HashMap<>();

  private PlacedKeys spare = new PlacedKeys();

  KeyedProperties(Context context, ReplicaFields fields) {
    this.context = context;
    this.fields = fields;
  }

  /** Notes the keys of a property that has just been written. */
  void track(Postponed written) {
    Property known = find(written.record, written.field);
    PlacedKeys keys = known != null ? known.keys : spare;
    keys.record(written.source, written.record.row, written.field, context);
    if (known != null) {
      known.source = written.source;
    } else if (!keys.isEmpty()) {
      Property property = new Property(written, keys);
      spare = new PlacedKeys();
      all.add(property);
      index(property);
    }
  }

  boolean haveMoved(ActorRecord record, Field field) {
    Property property = find(record, field);
    return property != null && property.keys.haveMoved(context);
  }

  /** Refills the collections whose keys have moved. Between frames there is no sender. */
  void refill(@Nullable Remote sender) {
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
    ActorRecord record = property.record;
    context.rebuilds = true;
    context.trust(property.replica.upstream.isTrusted());
    try {
      RowCursor from = RowCursor.of(property.source, context).at(record.row);
      fields.write(record, property.layer, property.field, from);
      property.keys.record(property.source, record.row, property.field, context);
    } catch (Throwable thrown) {
      property.hasFailed = true;
      PropertyWriter.blame(record, property.field, thrown);
    } finally {
      context.rebuilds = false;
    }
  }

  private void index(Property property) {
    byHolder.computeIfAbsent(property.record, record -> new ArrayList<>()).add(property);
    Remote upstream = property.replica.upstream;
    if (!upstream.isTrusted()) {
      byClient.computeIfAbsent(upstream, client -> new ArrayList<>()).add(property);
    }
  }

  private @Nullable Property find(ActorRecord record, Field field) {
    List<Property> held = all.isEmpty() ? null : byHolder.get(record);
    for (int i = 0; held != null && i < held.size(); i++) {
      if (held.get(i).field == field && !held.get(i).hasEnded()) {
        return held.get(i);
      }
    }
    return null;
  }

  private static final class Property {
    final ActorRecord record;
    final Replica replica;
    final ClassModel layer;
    final Field field;
    final PlacedKeys keys;
    Rows source;
    boolean hasFailed;

    Property(Postponed written, PlacedKeys keys) {
      record = written.record;
      replica = written.replica;
      layer = written.layer;
      field = written.field;
      source = written.source;
      this.keys = keys;
    }

    /** Whether the property has gone, or is the game's own to write. */
    boolean hasEnded() {
      boolean isPredicted =
          replica.predicts() && replica.views[layer.depth].condition(field) == Condition.SKIP_OWNER;
      return hasFailed || !record.isPresent() || record.replica != replica || isPredicted;
    }
  }
}
