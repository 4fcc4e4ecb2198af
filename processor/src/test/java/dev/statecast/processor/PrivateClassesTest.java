package dev.statecast.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Classes and types that generated code may not name. */
class PrivateClassesTest {
  private static final String DUNGEON =
      """
      public class Dungeon {
        private enum Mood { CALM, ANGRY }
        private interface Prey {}
        sealed interface Plan {}
        private record Flee(short steps, Mood mood, char key, Flee then) implements Plan {}
        private record Rest() implements Plan {}
        @ReplicatedStruct static class Box<T> { T item; }
        static class Cage<T> { T held; }
        static class CageAdapter<T> implements Adapter<Cage<T>, List<T>> {
          public List<T> toWire(Cage<T> cage, List<T> reuse) { return Collections.singletonList(cage.held); }
          public Cage<T> fromWire(List<T> wire, Cage<T> reuse) { Cage<T> cage = new Cage<>(); cage.held = wire.get(0); return cage; }
        }
        @Schema(adapters = CageAdapter.class) static class Root {}
        record Pair<T>(float weight, T value, Long boxed) {}

        @ReplicatedStruct private static class Purse { int coins; Mood mood; }
        @ReplicatedStruct static class Loot { List<Mood> moods; }
        private static class Gem extends Loot { int carats; }

        @Replicated public static class Mob implements Prey {
          @ReplicatedProperty(onChange = "moodChanged") Mood mood = Mood.CALM;
          @ReplicatedProperty Mood[][] history;
          @ReplicatedProperty final EnumMap<Mood, Integer> turns = new EnumMap<>(Mood.class);
          @ReplicatedProperty EnumSet<Mood> seen;
          @ReplicatedProperty List<? extends Rat> pack;
          @ReplicatedProperty Prey prey;
          @ReplicatedProperty Purse purse;
          @ReplicatedProperty Gem gem;
          @ReplicatedProperty List<Plan> plans;
          @ReplicatedProperty Pair<Mood> pair;
          @ReplicatedProperty final Box<Mood> box = new Box<>();
          @ReplicatedProperty Cage<Mood> cage = new Cage<>();
          Mood before;

          void moodChanged(Mood previous) { before = previous; }
          public void alert() {}
        }

        private static class Rat extends Mob {
          @ReplicatedProperty final int id;
          @ReplicatedProperty(onChange = "alert") float speed;
          private Mood wish;

          Rat(int id) { this.id = id; }

          @ReplicatedProperty Mood getWish() { return wish; }
          void setWish(Mood wanted) { wish = wanted; }
          @Rpc(value = To.AUTHORITY, anyone = true) void tease(Mood... moods) { mood = moods[0]; }

          class Tail extends Mob { @ReplicatedProperty long length; }
        }

        public static String play() throws Exception {
          try (var server = new dev.statecast.World(GameSchema.get());
              var client = new dev.statecast.World(GameSchema.get())) {
            Runnable settle = () -> { for (int i = 0; i < 6; i++) { server.tick(); client.tick(); } };
            Rat rat = new Rat(7);
            rat.history = new Mood[][] {{Mood.ANGRY}};
            rat.turns.put(Mood.CALM, 3);
            rat.seen = EnumSet.of(Mood.CALM);
            rat.pack = List.of(rat);
            rat.prey = rat;
            rat.purse = new Purse();
            rat.purse.mood = Mood.ANGRY;
            rat.gem = new Gem();
            rat.gem.carats = 4;
            rat.gem.moods = List.of(Mood.CALM);
            rat.plans = List.of(new Flee((short) 2, Mood.CALM, 'f', new Flee((short) 3, null, 'g', null)), new Rest());
            rat.pair = new Pair<>(0.5f, Mood.ANGRY, null);
            rat.box.item = Mood.ANGRY;
            rat.cage.held = Mood.CALM;
            rat.speed = 1.5f;
            rat.wish = Mood.ANGRY;
            Rat.Tail tail = rat.new Tail();
            tail.length = 9;
            server.spawn(rat);
            server.spawn(tail);
            client.connect(server.listen("mem://" + UUID.randomUUID()));
            settle.run();
            Rat replica = client.all(Rat.class).get(0);
            RatRpc.tease(client, replica, new Mood[] {Mood.ANGRY});
            settle.run();
            Rat loaded = server.loadJson(server.toJson(rat)).root(Rat.class);
            for (Rat copy : List.of(replica, loaded)) {
              if (!copy.plans.equals(rat.plans) || !copy.pair.equals(rat.pair)) {
                return copy.plans + " " + copy.pair;
              }
            }
            return show(replica) + show(loaded) + replica.before + client.all(Rat.Tail.class).get(0).length;
          }
        }

        private static String show(Rat rat) {
          return Arrays.asList(rat.id, rat.mood, rat.history[0][0], rat.turns, rat.seen, rat.pack.get(0) == rat,
              rat.prey == rat, rat.purse.mood, rat.gem.carats, rat.gem.moods, rat.speed, rat.wish, rat.box.item, rat.cage.held).toString();
        }
      }""";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"handle", "field"})
  void theyReplicateAndLoad(String access) throws Exception {
    Project project =
        new Project(folder)
            .option("-Astatecast.privateAccess=" + access)
            .option("-Xdoclint:all,-missing")
            .build(DUNGEON);

    String rat =
        "[7, ANGRY, ANGRY, {CALM=3}, [CALM], true, true, ANGRY, 4, [CALM], 1.5, ANGRY, ANGRY, CALM]";
    assertThat(project.call("game.Dungeon", "play")).isEqualTo(rat + rat + "CALM9");
  }

  @Test
  void aPartialCompileKnowsWhoseCodeIsWhose() throws IOException {
    String other = "@Replicated class Tree { @ReplicatedProperty int age; }";
    Project partial = new Project(folder.resolve("partial")).build(DUNGEON).incremental();

    assertThat(partial.build(other).build(DUNGEON).outputs())
        .isEqualTo(new Project(folder.resolve("clean")).build(DUNGEON, other).outputs());
  }
}
