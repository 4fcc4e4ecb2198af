package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.prediction.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;

/** Games that keep the guide's rules stay in sync, with their classes as they are. */
class EverydayClassesTest {
  private static <T> T the(Step step, Class<T> type) {
    return step.world().all(type).get(0);
  }

  @Replicated
  static class CopyingSatchel {
    private final List<Integer> coins = new ArrayList<>();

    @ReplicatedProperty
    List<Integer> getCoins() {
      return coins;
    }

    void setCoins(List<Integer> others) {
      coins.clear();
      coins.addAll(others);
    }
  }

  @Test
  void aSetterThatCopiesIntoItsOwnList() {
    new Contest((step, knob) -> the(step, CopyingSatchel.class).coins.add(knob))
        .first(step -> step.spawn(new CopyingSatchel()))
        .assertInSync();
  }

  @Replicated
  static class GuardedSatchel {
    private List<Integer> coins = new ArrayList<>();

    @ReplicatedProperty
    List<Integer> getCoins() {
      return Collections.unmodifiableList(coins);
    }

    void setCoins(List<Integer> others) {
      coins = new ArrayList<>(others);
    }
  }

  @Test
  void aGetterThatGivesAnUnmodifiableView() {
    new Contest((step, knob) -> the(step, GuardedSatchel.class).coins.add(knob))
        .first(step -> step.spawn(new GuardedSatchel()))
        .assertInSync();
  }

  @Replicated
  static class ClampedOgre {
    private int health = 100;
    private int maxHealth = 100;

    @ReplicatedProperty
    int getHealth() {
      return health;
    }

    void setHealth(int value) {
      health = Math.min(value, maxHealth);
    }

    @ReplicatedProperty
    int getMaxHealth() {
      return maxHealth;
    }

    void setMaxHealth(int value) {
      maxHealth = value;
    }
  }

  @Test
  void aSetterThatClampsToAnotherProperty() {
    new Contest(
            (step, knob) -> {
              ClampedOgre ogre = the(step, ClampedOgre.class);
              ogre.setMaxHealth(100 - 10 * knob);
              ogre.setHealth(ogre.getHealth() + 1);
            })
        .first(step -> step.spawn(new ClampedOgre()))
        .assertInSync();
  }

  @Replicated
  static class Agenda {
    @ReplicatedProperty
    final PriorityQueue<ToyWalker> turns =
        new PriorityQueue<>(Comparator.comparingInt(each -> each.due));
  }

  @Replicated
  static class SortedAgenda {
    @ReplicatedProperty
    final TreeSet<ToyWalker> turns =
        new TreeSet<>(
            Comparator.<ToyWalker>comparingInt(each -> each.due)
                .thenComparingInt(each -> each.tag));
  }

  @Replicated
  static class ToyWalker {
    @ReplicatedProperty int due;
    @ReplicatedProperty int tag;
    @ReplicatedProperty final Vector2 place = new Vector2();
  }

  private static List<ToyWalker> spawnWalkers(Step step) {
    List<ToyWalker> walkers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      ToyWalker walker = new ToyWalker();
      walker.due = i;
      walker.tag = i;
      walker.place.x = 10 * i;
      step.spawn(walker);
      walkers.add(walker);
    }
    return walkers;
  }

  private static Contest turnQueue() {
    return new Contest(
            (step, knob) -> {
              PriorityQueue<ToyWalker> turns = the(step, Agenda.class).turns;
              ToyWalker next = turns.remove();
              next.due += 3 + 5 * knob;
              turns.add(next);
            })
        .first(
            step -> {
              Agenda agenda = new Agenda();
              agenda.turns.addAll(spawnWalkers(step));
              step.spawn(agenda);
            });
  }

  @Test
  void aPriorityQueueOfActors() {
    turnQueue().assertInSync();
  }

  @Test
  void aPriorityQueueOfActorsInASnapshot() {
    turnQueue().lockStep().watchedLate().assertInSync();
  }

  @Test
  void aSortedSetOfActors() {
    new Contest(
            (step, knob) -> {
              TreeSet<ToyWalker> turns = the(step, SortedAgenda.class).turns;
              ToyWalker next = turns.pollFirst();
              next.due += 3 + 5 * knob;
              turns.add(next);
            })
        .first(
            step -> {
              SortedAgenda agenda = new SortedAgenda();
              agenda.turns.addAll(spawnWalkers(step));
              step.spawn(agenda);
            })
        .watchedLate()
        .assertInSync();
  }

  @Replicated
  static class Token {
    @ReplicatedProperty int square;

    @Override
    public boolean equals(Object other) {
      return other instanceof Token token && token.square == square;
    }

    @Override
    public int hashCode() {
      return square;
    }
  }

  @Replicated
  static class TokenBoard {
    @ReplicatedProperty final Set<Token> tokens = new LinkedHashSet<>();
    @ReplicatedProperty int misses;
  }

  @Test
  void aKeyThatIsTakenOutChangedAndPutBack() {
    new Contest(
            (step, knob) -> {
              TokenBoard board = the(step, TokenBoard.class);
              Token token = the(step, Token.class);
              board.misses += board.tokens.remove(token) ? 0 : 1;
              token.square += knob;
              board.tokens.add(token);
            })
        .first(
            step -> {
              step.spawn(new TokenBoard());
              step.spawn(new Token());
            })
        .assertInSync();
  }

  @Replicated
  static class Seeker {
    @ReplicatedProperty final Vector2 goal;
    @ReplicatedProperty int age;

    Seeker(Vector2 goal) {
      this.goal = goal;
    }
  }

  @Test
  void aReplayedSpawnWhoseFinalFieldIsAnothersVector() {
    new Contest(
            (step, knob) -> {
              List<ToyWalker> walkers = step.world().all(ToyWalker.class);
              walkers.forEach(each -> each.place.y++);
              step.world().all(Seeker.class).stream()
                  .filter(each -> ++each.age > 5)
                  .forEach(step::despawn);
              step.spawn(new Seeker(walkers.get(knob).place));
            })
        .first(EverydayClassesTest::spawnWalkers)
        .assertInSync();
  }

  @Replicated
  static class ToySpark {
    @ReplicatedProperty final Color tint;

    ToySpark(Color tint) {
      this.tint = tint;
    }
  }

  @Test
  void aReplayedSpawnLeavesConstantsAlone() {
    List<Color> palette = List.of(new Color(1, 0, 0, 1), new Color(0, 0, 1, 1));
    try {
      new Contest((step, knob) -> step.spawn(new ToySpark(palette.get(knob % 2)))).assertInSync();
    } finally {
      assertThat(palette).containsExactly(Color.RED, Color.BLUE).inOrder();
    }
  }

  @Replicated
  static class Sentry {
    @ReplicatedProperty int x;
    @ReplicatedProperty int aim;

    @ReplicatedProperty
    PriorityQueue<Integer> threats =
        new PriorityQueue<>(Comparator.comparingInt(threat -> Math.abs(threat - x)));
  }

  @Test
  void aReplayedSpawnWhoseComparatorReadsItsActor() {
    new Contest(
            (step, knob) -> {
              for (Sentry sentry : step.world().all(Sentry.class)) {
                sentry.x += 10;
                sentry.threats.addAll(List.of(0, 20, 40));
                sentry.aim = sentry.threats.remove();
                sentry.threats.clear();
                if (sentry.x > 40) {
                  step.despawn(sentry);
                }
              }
              step.spawn(new Sentry());
            })
        .assertInSync();
  }

  @Replicated
  static class ToyMage {
    @ReplicatedStruct
    class Regeneration {
      int ticks;

      void apply() {
        mana += ++ticks;
      }
    }

    @ReplicatedProperty int mana;
    @ReplicatedProperty Regeneration loose = new Regeneration();

    @ReplicatedProperty
    final List<Regeneration> buffs = new ArrayList<>(List.of(new Regeneration()));
  }

  @Test
  void aReplayedSpawnWithInnerStructs() {
    new Contest(
            (step, knob) -> {
              for (ToyMage mage : step.world().all(ToyMage.class)) {
                mage.loose.apply();
                mage.buffs.forEach(ToyMage.Regeneration::apply);
                if (mage.loose.ticks > 5 + knob) {
                  step.despawn(mage);
                }
              }
              step.spawn(new ToyMage());
            })
        .watchedLate()
        .assertInSync();
  }

  @Replicated
  static class ToyTrinket {
    @ReplicatedProperty int worth;

    @ReplicatedProperty(component = true)
    final List<ToyTrinket> gems = new ArrayList<>();
  }

  @Test
  void componentsThatAreNestedMovedAndShared() {
    new Contest(
            (step, knob) -> {
              Random random = new Random(step.random().nextLong() + 977L * knob);
              for (int i = 0; i < 3; i++) {
                List<ToyTrinket> all = step.world().all(ToyTrinket.class);
                if (all.size() < 6) {
                  step.spawn(new ToyTrinket());
                  continue;
                }
                ToyTrinket one = all.get(random.nextInt(all.size()));
                ToyTrinket other = all.get(random.nextInt(all.size()));
                switch (random.nextInt(6)) {
                  case 0, 1 -> {
                    ToyTrinket gem = new ToyTrinket();
                    gem.worth = (int) step.number() * 3 + i;
                    one.gems.add(gem);
                  }
                  case 2 -> {
                    if (one.worth < other.worth) {
                      one.gems.add(other);
                    }
                  }
                  case 3 -> {
                    if (!other.gems.isEmpty() && one.worth < other.gems.get(0).worth) {
                      one.gems.add(other.gems.remove(0));
                    }
                  }
                  case 4 -> one.gems.clear();
                  default -> step.despawn(one);
                }
              }
            })
        .watchedLate()
        .assertInSync();
  }

  @Replicated
  static class ToyFollower {
    @ReplicatedProperty Vector2 goal = new Vector2();
    @ReplicatedProperty String name = "";
  }

  @Test
  void aVectorThatTwoActorsShareInTheFirstState() {
    new Contest((step, knob) -> the(step, ToyWalker.class).place.x++)
        .level(
            world -> {
              ToyWalker walker = new ToyWalker();
              ToyFollower follower = new ToyFollower();
              follower.goal = walker.place;
              world.spawn(walker);
              world.spawn(follower);
            })
        .lockStep()
        .assertInSync();
  }

  @Replicated
  static class Almanac {
    @ReplicatedProperty List<Integer> entries = new ArrayList<>();
    @ReplicatedProperty byte[] tiles = new byte[2];
    @ReplicatedProperty Map<String, Vector2> marks = new LinkedHashMap<>();
  }

  @Test
  void collectionsArraysAndElementsThatAreSharedReachALatePeerAsOne() {
    new Contest(
            (step, knob) -> {
              the(step, Almanac.class).entries.add(knob);
              the(step, Almanac.class).tiles[knob % 2]++;
              the(step, ToyWalker.class).place.y += knob;
            })
        .first(
            step -> {
              Almanac one = new Almanac();
              Almanac other = new Almanac();
              other.entries = one.entries;
              other.tiles = one.tiles;
              other.marks.put("first", spawnWalkers(step).get(0).place);
              step.spawn(one);
              step.spawn(other);
            })
        .watchedLate()
        .assertInSync();
  }

  @Test
  void aNameThatEndsInHalfAnEmoji() {
    new Contest(
            (step, knob) -> the(step, ToyFollower.class).name = "Ann\uD83D\uDE00".substring(0, 4))
        .first(step -> step.spawn(new ToyFollower()))
        .watchedLate()
        .assertInSync();
  }

  record ToySighting(ToyWalker walker, List<Integer> marks) {}

  @Replicated(netId = 731)
  static class ToyDepot {
    @ReplicatedProperty final Deque<ToyWalker> pool = new ArrayDeque<>();
    @ReplicatedProperty final Array<ToyWalker> active = new Array<>();
    @ReplicatedProperty Array<Vector2> trail = new Array<>();
    @ReplicatedProperty Optional<ToySighting> last = Optional.empty();
    @ReplicatedProperty Set<ToyWalker> marked = new LinkedHashSet<>();
    @ReplicatedProperty BitSet bits = new BitSet();
    @ReplicatedProperty int[][] grid = new int[3][3];
    @ReplicatedProperty Class<?> kind = ToyWalker.class;
  }

  @Test
  void aPoolInAPropertyOfAnActorThatIsReplaced() {
    new Contest(
            (step, knob) -> {
              ToyDepot depot = the(step, ToyDepot.class);
              if (step.number() % 20 == 0) {
                step.despawn(depot);
                depot = new ToyDepot();
                step.spawn(depot);
              }
              if (knob > 0) {
                ToyWalker walker = depot.pool.isEmpty() ? new ToyWalker() : depot.pool.pop();
                step.spawn(walker);
                depot.active.add(walker);
                depot.marked.add(walker);
                depot.last = Optional.of(new ToySighting(walker, new ArrayList<>()));
              }
              if (knob < 2 && depot.active.size > 0) {
                ToyWalker walker = depot.active.removeIndex(0);
                walker.tag += depot.marked.remove(walker) ? 1 : 100;
                step.despawn(walker);
                depot.pool.push(walker);
              }
              depot.last.ifPresent(last -> last.marks().add(last.walker().due++));
              depot.trail.add(new Vector2(knob, 0));
              depot.trail.first().y += knob;
              depot.bits.flip(knob * 40);
              int[] row = depot.grid[0];
              depot.grid[0] = depot.grid[knob % 3];
              depot.grid[knob % 3] = row;
              row[1]++;
              depot.kind = knob == 0 ? ToyWalker.class : ToyDepot.class;
            })
        .first(step -> step.spawn(new ToyDepot()))
        .watchedLate()
        .assertInSync();
  }

  @Test
  void aConfirmedEffectHasTheActorThatItsStepSpawned() {
    List<Integer> netIds = new ArrayList<>();
    new Contest(
            (step, knob) -> {
              ToyWalker walker = new ToyWalker();
              step.spawn(walker);
              step.whenConfirmed(() -> netIds.add(step.world().netId(walker)));
            })
        .assertInSync();
    assertThat(netIds).isNotEmpty();
    assertThat(netIds).doesNotContain(0);
  }

  @Replicated
  static class Prize {
    @ReplicatedProperty final int kind;
    int drawnAs;

    Prize(int kind) {
      this.kind = kind;
    }
  }

  @Replicated
  static class Siren {
    @ReplicatedProperty int age;

    @ReplicatedProperty
    TreeSet<Integer> notes = new TreeSet<>(Comparator.comparingInt(note -> note % 7));

    @Predicted
    void wail(Step step) {
      if (++age == 1) {
        step.once(() -> wails++);
      } else if (age > 20) {
        step.despawn(this);
      }
    }
  }

  private static int wails;

  @Test
  void anActorThatEachReplayMakesAnewHasItsEffectsOnce() {
    int[] shown = {0};
    new Contest(
            (step, knob) -> {
              if (step.number() % 10 == 0 && step.number() <= 300) {
                step.spawn(new Siren());
              }
            })
        .view(world -> world.onSpawn(Siren.class, siren -> shown[0]++))
        .assertInSync();

    assertThat(shown[0]).isGreaterThan(3 * 30);
    assertThat(wails).isEqualTo(3 * 30);
  }

  @Test
  void aFinalPropertyIsWhatOnSpawnSaw() {
    List<Prize> shown = new ArrayList<>();
    new Contest((step, knob) -> step.spawn(new Prize(knob)))
        .view(
            world -> {
              world.onSpawn(Prize.class, prize -> prize.drawnAs = prize.kind);
              world.onSpawn(Prize.class, shown::add);
            })
        .assertInSync();
    assertThat(shown.stream().filter(prize -> prize.drawnAs != prize.kind).count()).isEqualTo(0);
  }
}
