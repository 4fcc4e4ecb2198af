package dev.statecast.testkit;

import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.WorldSchema;
import dev.statecast.generated.FinalField;
import dev.statecast.internal.asset.AssetTable;
import dev.statecast.internal.engine.Engine;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.shape.RowCursor;
import dev.statecast.internal.value.Context;
import dev.statecast.internal.value.EnumCodec;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handles;
import dev.statecast.internal.value.Rows;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Sends seeded random values through every class of a schema, to an owner, an observer and a late
 * joiner. It finds what the compiler cannot: an adapter or setter that changes or drops a value, or
 * an {@code onChange} method that throws. A value that a class itself refuses, as a record's
 * constructor may, is replaced by a tamer one.
 */
public final class RoundTrip {
  private static final int ROUNDS = 20;
  private static final int WILD_TRIES = 4;
  private static final int TRIES = 40;

  private final WorldSchema schema;
  private final Map<Class<?>, Supplier<?>> factories = new LinkedHashMap<>();
  private final Set<String> skipped = new HashSet<>();
  private final List<Consumer<World>> assetAdders = new ArrayList<>();
  private final AnyAsset anyAsset = new AnyAsset();

  /** A check of every class of the schema that is not abstract. */
  public RoundTrip(WorldSchema schema) {
    this.schema = schema;
  }

  /** Says how to make a class that has no constructor for Statecast to use. */
  public <T> RoundTrip factory(Class<T> type, Supplier<? extends T> create) {
    factories.put(type, create);
    return this;
  }

  /** Gives every world of the check these assets, from which it picks its values. */
  public <T> RoundTrip assets(Class<T> type, Map<String, ? extends T> byId) {
    assetAdders.add(world -> world.assets().add(type, byId));
    anyAsset.choices.computeIfAbsent(type, key -> new ArrayList<>()).addAll(byId.values());
    return this;
  }

  /** Leaves out a class, such as {@code "Hero"}, or a property, such as {@code "Hero.name"}. */
  public RoundTrip skip(String name) {
    if (Internals.model(schema).classes.stream()
        .noneMatch(
            model ->
                model.name.equals(name)
                    || Arrays.stream(model.layout.fields).anyMatch(f -> f.path.equals(name)))) {
      throw new IllegalArgumentException("the schema has no class or property " + name);
    }
    skipped.add(name);
    return this;
  }

  /**
   * Runs the check. One seed always gives the same values.
   *
   * @throws AssertionError with the seed, the class, the property and both values
   */
  public void check(long seed) {
    Random random = new Random(seed);
    List<ClassModel> classes =
        Internals.model(schema).classes.stream()
            .filter(model -> !Modifier.isAbstract(model.type.getModifiers()))
            .filter(model -> !skipped.contains(model.name))
            .toList();
    for (ClassModel model : classes) {
      try (TestNetwork network = new TestNetwork(schema)) {
        check(network, model, classes, random);
      } catch (AssertionError | ReplicationException e) {
        throw new AssertionError(
            model.name + " failed the round trip with seed " + seed + ": " + e.getMessage(), e);
      }
    }
  }

  private void check(
      TestNetwork network, ClassModel model, List<ClassModel> classes, Random random) {
    World server = network.server();
    assetAdders.forEach(adder -> adder.accept(server));
    World owner = addClient(network);
    addClient(network);
    network.settle();
    Object actor = create(server, model);
    spawn(server, actor);
    server.setOwner(actor, network.connectionTo(owner));
    List<Object> targets = new ArrayList<>(List.of(actor));
    for (ClassModel other : model.holdsReferences ? classes : List.<ClassModel>of()) {
      if (other.fixedNetId == 0) {
        targets.add(create(server, other));
        spawn(server, targets.get(targets.size() - 1));
      }
    }
    Scrambler scrambler = new Scrambler(Internals.engine(server), actor, targets, anyAsset, random);
    for (int round = 0; round < ROUNDS; round++) {
      for (LayerView view : model.views) {
        for (Field field : view.layer.layout.fields) {
          if (!skipped.contains(field.path)
              && !isOuter(field)
              && (round == 0 || random.nextBoolean())) {
            scrambler.change(view.layer, field, round == 0);
          }
        }
      }
      server.wake(actor); // Its class may be dormant.
      if (round == ROUNDS / 2) {
        addClient(network);
      }
      network.settle();
      network.assertConverged();
    }
  }

  /** With the outer instances that an inner object has been given. */
  private static void spawn(World server, Object actor) {
    server.spawn(actor);
    for (LayerView view : Internals.engine(server).actors.require(actor).model().views) {
      Object outer = FinalField.outerOf(view.layer.type).get(actor);
      if (outer != null
          && server.netId(outer) == 0
          && Stream.of(view.layer.layout.fields).anyMatch(RoundTrip::isOuter)) {
        spawn(server, outer);
      }
    }
  }

  private static boolean isOuter(Field field) {
    return field.member.name().equals(Member.OUTER);
  }

  private World addClient(TestNetwork network) {
    World client = network.addClient();
    assetAdders.forEach(adder -> adder.accept(client));
    factories.forEach((type, create) -> setFactory(client, type, create));
    return client;
  }

  private static <T> void setFactory(World world, Class<T> type, Supplier<?> create) {
    world.factory(type, () -> type.cast(create.get()));
  }

  private Object create(World server, ClassModel model) {
    Supplier<?> factory = factories.get(model.type);
    Object actor =
        factory == null ? Internals.engine(server).factories.prototype(model) : factory.get();
    if (actor == null) {
      throw new IllegalStateException(
          "cannot make a " + model.type.getName() + "; give the round trip a factory, or skip it");
    }
    return actor;
  }

  /** Takes any random text for the id of one of the assets. */
  private static final class AnyAsset extends AssetTable {
    final Map<Class<?>, List<Object>> choices = new HashMap<>();

    @Override
    public Object find(Class<?> type, String id) {
      List<Object> all = choices.getOrDefault(type, List.of());
      if (all.isEmpty()) {
        throw new AssertionError("give the round trip assets of " + type.getName());
      }
      return all.get(Math.floorMod(id.hashCode(), all.size()));
    }
  }

  /** Gives one actor's properties new values. */
  private record Scrambler(
      Engine engine, Object actor, List<Object> targets, AnyAsset assets, Random random) {
    void change(ClassModel layer, Field field, boolean mustChange) {
      Snapshot before = Snapshot.take(engine, actor, layer, field);
      RuntimeException refusal = null;
      for (int tries = 0; tries < TRIES; tries++) {
        Object like = tries % 2 == 1 && field.words == 0 ? before.rows.object(0, field) : null;
        try {
          write(layer, field, like, tries >= WILD_TRIES);
          Snapshot after = Snapshot.take(engine, actor, layer, field);
          if (after.isReadable() && !after.rows.sameValue(0, field, before.rows, 0)) {
            return;
          }
        } catch (RuntimeException e) {
          refusal = e;
        }
      }
      // No actor of a reference's type may be at hand.
      if (mustChange && !layer.holdsReference(field) && !isAlwaysNull(field)) {
        throw new AssertionError(
            field.path
                + " took none of "
                + TRIES
                + " values; fix its setter or adapter, or skip it"
                + (refusal == null ? "" : " (" + refusal + ")"),
            refusal);
      }
    }

    private static boolean isAlwaysNull(Field field) {
      return field.codec instanceof EnumCodec codec && codec.declaration.members().isEmpty();
    }

    private void write(ClassModel layer, Field field, @Nullable Object like, boolean tame) {
      Context context = engine.env.context.fork(Handles.NONE);
      context.assets = assets;
      Rows rows = new Rows(layer.layout, 1);
      new RandomValues(random, targets, context, tame).fill(rows, 0, field, like, 0);
      // No game sets a final field to null. The next value would be of another class than the one
      // that a replica starts with, and might hold what that cannot, such as a null key.
      if (field.words > 0 || rows.object(0, field) != null || !isFinal(layer, field)) {
        layer.layer.write(new RowCursor(rows, context), field.index, actor);
      }
    }

    private static boolean isFinal(ClassModel layer, Field field) {
      return Stream.of(layer.type.getDeclaredFields())
          .filter(each -> each.getName().equals(field.member.name()))
          .anyMatch(each -> Modifier.isFinal(each.getModifiers()));
    }
  }
}
