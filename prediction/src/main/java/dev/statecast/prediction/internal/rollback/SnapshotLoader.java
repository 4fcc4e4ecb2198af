package dev.statecast.prediction.internal.rollback;

import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.save.ValueReader;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.state.Unmade;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.JsonPrinter;
import dev.statecast.internal.value.Rows;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.prediction.internal.history.KeptCursor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Fills an empty world from what {@link SnapshotWriter} wrote. Bad bytes are a {@link
 * MalformedException}.
 */
final class SnapshotLoader implements Handles {
  /** One class's values, by layer. */
  private record Batch(ClassModel model, List<Rows> layers, List<Entry> entries) {}

  /** A member as the snapshot has it. */
  private final class Entry implements Unmade {
    final Batch batch;
    final int row;
    final int id;
    final int spawnedAs;
    final int parentId;
    final int flags;
    final int player;
    @Nullable Object actor;

    Entry(Batch batch, WireReader in) {
      this.batch = batch;
      row = batch.entries.size();
      id = in.varint();
      spawnedAs = in.varint();
      parentId = in.varint();
      flags = in.oneByte();
      player = in.oneByte() + WorldHistory.NO_PLAYER;
    }

    @Override
    public ClassModel model() {
      return batch.model;
    }

    @Override
    public int netId() {
      return id;
    }

    @Override
    public @Nullable Object actor() {
      return actor;
    }

    @Override
    public @Nullable Entry parent() {
      return byId.get(parentId);
    }

    @Override
    public Rows rowsOf(ClassModel layer, Field field) {
      return batch.layers.get(layer.depth);
    }

    @Override
    public int row() {
      return row;
    }

    @Override
    public Context context() {
      return context;
    }
  }

  private final SchemaModel schema;
  private final Members members;
  private final Context context;
  private final Map<Integer, Entry> byId = new LinkedHashMap<>();
  private final List<Batch> batches = new ArrayList<>();

  /** What the state had where it was written. */
  final long checksum;

  private final int lastId;
  private final SharedValues shared;

  SnapshotLoader(Environment env, Members members, WireReader in) {
    this.members = members;
    schema = env.schema;
    context = env.context.forkWithSecrets(this);
    context.trust(true);
    checksum = in.fixed64();
    lastId = in.varint();
    for (int left = in.varint(); left > 0; left--) {
      readPlaces(in);
    }
    checkPlaces();
    ValueReader values = new ValueReader(in, context, lastId, /* hasForeign= */ false);
    for (Batch batch : batches) {
      for (Rows rows : batch.layers) {
        for (int row = 0; row < batch.entries.size(); row++) {
          rows.resize(row + 1);
          for (Field field : rows.layout.fields) {
            values.read(rows, row, field);
          }
        }
      }
    }
    shared = SharedValues.read(in);
  }

  @Override
  public @Nullable Handle ofActor(Object actor) {
    return null;
  }

  @Override
  public @Nullable Object resolve(Handle handle) {
    Entry entry = byId.get(handle.netId);
    return entry == null ? null : entry.actor;
  }

  /** Makes the objects and gives them their values. Throws what the game's code throws. */
  void build(Factories factories) {
    try {
      for (Entry entry : factories.inOrder(new ArrayList<>(byId.values()), byId::get)) {
        entry.actor = factories.create(entry);
      }
    } finally {
      factories.undoSideEffects();
    }
    // A constructor's argument may lack an actor that was made later.
    context.rebuilds = true;
    for (WriteOrder turn : WriteOrder.values()) {
      write((layer, field) -> WriteOrder.of(layer, field) == turn);
    }
    // A setter may clamp its value by a property that came after it.
    write((layer, field) -> field.words > 0 && layer.layer.runsGameCode());
    joinSharedValues();
  }

  void spawn(Population population) {
    members.lastId = lastId;
    byId.values()
        .forEach(
            entry -> members.add(entry.id, Objects.requireNonNull(entry.actor), entry.model()));
    for (Entry entry : byId.values()) {
      if (entry.spawnedAs != NetId.NONE) {
        population.spawn(memberOf(entry), placeOf(entry));
      }
    }
    byId.values().forEach(entry -> population.link(memberOf(entry), placeOf(entry)));
  }

  /** Once the members have been recorded: a value that an object did not take as it was given. */
  Difference firstDifference() {
    for (Entry entry : byId.values()) {
      Member member = memberOf(entry);
      for (LayerCopy layer : member.table.layers) {
        Rows given = entry.batch.layers.get(layer.depth());
        for (Field field : layer.layout.fields) {
          if (Checksums.ofValue(layer.kept, member.row, field)
              != Checksums.ofValue(given, entry.row, field)) {
            return new Difference(
                entry.spawnedAs != NetId.NONE ? entry.spawnedAs : entry.id,
                entry.model().name,
                field.path,
                JsonPrinter.print(layer.kept, member.row, field),
                JsonPrinter.print(given, entry.row, field));
          }
        }
      }
    }
    return Difference.UNKNOWN;
  }

  private void readPlaces(WireReader in) {
    ClassModel model = schema.byNumber(in.varint());
    check(model != null, "a class that is not in the schema");
    List<Rows> layers =
        Arrays.stream(Objects.requireNonNull(model).views)
            .map(view -> new Rows(view.layer.layout, 0))
            .collect(Collectors.toList());
    Batch batch = new Batch(model, layers, new ArrayList<>());
    check(
        batches.isEmpty() || batches.get(batches.size() - 1).model.index < model.index,
        "its classes out of order");
    batches.add(batch);
    for (int left = in.varint(); left > 0; left--) {
      Entry entry = new Entry(batch, in);
      check(entry.id != 0 && byId.put(entry.id, entry) == null, "an actor twice");
      batch.entries.add(entry);
    }
  }

  private void checkPlaces() {
    Set<Integer> netIds = new HashSet<>();
    Set<Entry> rooted = new HashSet<>();
    for (Entry entry : byId.values()) {
      int fixed = entry.model().fixedNetId;
      Entry parent = entry.parent();
      check(
          entry.spawnedAs == NetId.NONE
              || (netIds.add(entry.spawnedAs) && (fixed == 0 || fixed == entry.spawnedAs)),
          "a wrong NetId");
      check(entry.flags >> 1 < SnapshotWriter.HELD_AS.size(), "a wrong kind of child");
      check(
          entry.parentId == 0 || (parent != null && parent.spawnedAs != NetId.NONE),
          "a missing parent");
      Set<Entry> line = new HashSet<>();
      for (Entry each = entry; each != null && !rooted.contains(each); each = each.parent()) {
        check(line.add(each), "an actor that is its own ancestor");
      }
      rooted.addAll(line);
    }
  }

  private void write(BiPredicate<ClassModel, Field> isDue) {
    for (Batch batch : batches) {
      for (LayerView view : batch.model.views) {
        for (Field field : view.layer.layout.fields) {
          for (int row = 0; isDue.test(view.layer, field) && row < batch.entries.size(); row++) {
            write(batch, view.layer, field, row);
          }
        }
      }
    }
  }

  private void write(Batch batch, ClassModel layer, Field field, int row) {
    Object actor = Objects.requireNonNull(batch.entries.get(row).actor);
    new KeptCursor(batch.layers.get(layer.depth), context).write(row, field, actor, layer.layer);
  }

  private void joinSharedValues() {
    List<Rows> layers = new ArrayList<>();
    List<ObjIntConsumer<Field>> writers = new ArrayList<>();
    for (Batch batch : batches) {
      for (LayerView view : batch.model.views) {
        layers.add(batch.layers.get(view.layer.depth));
        writers.add((field, row) -> write(batch, view.layer, field, row));
      }
    }
    context.keepsObjects = true;
    shared.join(layers, (layer, row, field) -> writers.get(layer).accept(field, row));
  }

  private Member memberOf(Entry entry) {
    return Objects.requireNonNull(members.find(entry.actor));
  }

  private Place placeOf(Entry entry) {
    Entry parent = entry.parent();
    return new Place(
        entry.spawnedAs,
        parent == null ? null : memberOf(parent),
        SnapshotWriter.HELD_AS.get(entry.flags >> 1),
        (entry.flags & 1) != 0,
        entry.player,
        0);
  }

  private static void check(boolean holds, String what) {
    if (!holds) {
      throw new MalformedException("the snapshot has " + what);
    }
  }
}
