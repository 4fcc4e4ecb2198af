package dev.statecast.tests.construction;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.References;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import java.io.IOException;
import java.time.DayOfWeek;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A final field may have any type, and a constant that it starts as is never written to. */
class FinalFieldsTest extends EveryWay {
  private static final AtomicInteger MADE = new AtomicInteger();

  @SuppressWarnings("ArrayRecordComponent") // Its equals must not be what decides.
  record FinalTag(String text, int[] marks) {}

  @Replicated
  static class FinalSerial {
    @ReplicatedProperty private final int number = MADE.incrementAndGet();
    @ReplicatedProperty final double share = 1.0 / number;
    @ReplicatedProperty final UUID id = UUID.randomUUID();
    @ReplicatedProperty final String name = "unit " + number;
    @ReplicatedProperty final DayOfWeek day = DayOfWeek.of(1 + number % 7);
    @ReplicatedProperty final FinalTag tag = new FinalTag("same", new int[] {number});
    @ReplicatedProperty final List<Integer> frozen = List.of(number);
    @ReplicatedProperty final int[] sized = new int[number % 5];
    @ReplicatedProperty final List<String> optional = number % 2 == 0 ? null : new ArrayList<>();
    @ReplicatedProperty final List<Integer> made = new ArrayList<>(List.of(number));

    List<Object> values() {
      return List.of(number, share, id, name, day, tag.marks()[0], frozen, sized.length, made);
    }
  }

  @InEveryWay
  void valuesThatNoConstructorTakesAreSet(Way way) throws IOException {
    MADE.set(0);
    FinalSerial serial = new FinalSerial();

    FinalSerial copy = copy(way, serial);

    assertThat(copy.values()).isEqualTo(serial.values());
    assertThat(copy.optional).isEmpty();
    assertThat(MADE.get()).isEqualTo(2);
  }

  @InEveryWay
  void aNullIsNull(Way way) throws IOException {
    MADE.set(1);

    assertThat(copy(way, new FinalSerial()).optional).isNull();
  }

  @Test
  void aClientThatWritesTheServersActorCannotChangeItsFinalFields() throws Exception {
    FinalPlayer player = new FinalPlayer(null, 1);
    FinalPlayer borrowed = copy(Way.REPLICA, player);
    World witness = network.addClient();
    server.handOver(player, network.connectionTo(other));
    network.settle();
    var id = FinalPlayer.class.getDeclaredField("id");
    id.setAccessible(true);

    id.setInt(borrowed, 777);
    network.settle();

    assertThat(server.connections()).hasSize(1);
    assertThat(player.id).isEqualTo(1);
    assertThat(witness.all(FinalPlayer.class).get(0).id).isEqualTo(1);
  }

  @Replicated
  static class FinalLevel {
    @ReplicatedProperty(component = true)
    final FinalPlayer player = new FinalPlayer(this, 7);

    final FinalPlayer followed = player;
  }

  @Replicated
  static class FinalPlayer {
    @ReplicatedProperty final FinalLevel level;
    @ReplicatedProperty final int id;
    @ReplicatedProperty int score;

    FinalPlayer(FinalLevel level, int id) {
      this.level = level;
      this.id = id;
    }
  }

  @InEveryWay
  void aComponentIsTheOneThatItsHoldersConstructorMade(Way way) throws IOException {
    FinalLevel level = new FinalLevel();
    level.player.score = 5;

    FinalLevel copy = copy(way, level);

    assertThat(other.all(FinalPlayer.class)).containsExactly(copy.followed);
    assertThat(copy.player).isSameInstanceAs(copy.followed);
    assertThat(copy.player.level).isSameInstanceAs(copy);
    assertThat(copy.player.score).isEqualTo(5);
  }

  @Replicated
  static class FinalArena {
    @ReplicatedProperty(component = true)
    final FinalFloor floor;

    FinalArena(int side) {
      floor = new FinalFloor(side);
    }
  }

  @Replicated
  static class FinalFloor {
    @ReplicatedProperty final int side;
    final int area;

    FinalFloor(int side) {
      this.side = side;
      area = side * side;
    }
  }

  @InEveryWay
  void aComponentThatWasMadeFromAPlaceholderIsMadeAgain(Way way) throws IOException {
    assertThat(copy(way, new FinalArena(3)).floor.area).isEqualTo(9);
  }

  @Test
  void aFinalReferenceIsNullWhileItsTargetIsAway() throws IOException {
    FinalLevel level = new FinalLevel();
    FinalPlayer guest = copy(Way.REPLICA, new FinalPlayer(level, 1), level);
    network.connectionTo(other).setFilter(actor -> actor != level);
    network.settle();
    assertThat(guest.level).isNull();

    network.connectionTo(other).setFilter(null);
    network.settle();

    assertThat(guest.level).isSameInstanceAs(other.all(FinalLevel.class).get(0));
  }

  @ReplicatedStruct
  static class FinalTint {
    float red;

    FinalTint(float red) {
      this.red = red;
    }

    FinalTint copy() {
      return new FinalTint(red);
    }
  }

  static final class Palette {
    static final FinalTint WHITE = new FinalTint(1);
    static final List<String> NOTHING = new ArrayList<>();

    static FinalTint plain() {
      return WHITE;
    }

    private Palette() {}
  }

  @ReplicatedStruct
  static class FinalSkin {
    final FinalTint base;

    FinalSkin(float red, boolean dyed) {
      base = dyed ? new FinalTint(red) : Palette.WHITE;
    }
  }

  @Replicated
  static class FinalMob {
    @ReplicatedProperty final FinalTint direct;
    @ReplicatedProperty final FinalTint called;
    @ReplicatedProperty final FinalTint copied;
    @ReplicatedProperty final List<String> notes;
    @ReplicatedProperty FinalSkin skin;
    final FinalTint alias;

    FinalMob() {
      direct = Palette.WHITE;
      called = Palette.plain();
      copied = Palette.WHITE.copy();
      notes = Palette.NOTHING;
      alias = copied;
    }

    FinalMob(float red) {
      direct = new FinalTint(red);
      called = new FinalTint(red);
      copied = new FinalTint(red);
      notes = new ArrayList<>(List.of("" + red));
      skin = new FinalSkin(red, true);
      alias = copied;
    }

    List<Object> values() {
      return List.of(direct.red, called.red, alias.red, notes, skin.base.red);
    }
  }

  @AfterEach
  void theConstantsAreUntouched() {
    assertThat(Palette.WHITE.red).isEqualTo(1f);
    assertThat(Palette.NOTHING).isEmpty();
  }

  @InEveryWay
  void aConstantIsReplacedAndAnObjectOfItsOwnIsFilled(Way way) throws IOException {
    FinalMob dark = new FinalMob(0.25f);
    FinalMob grey = new FinalMob(0.5f);

    assertThat(copies(way, dark, grey).stream().map(FinalMob::values).toList())
        .containsExactly(dark.values(), grey.values());
  }

  @ReplicatedStruct
  static class FinalStyle {
    final FinalTint tint;

    FinalStyle() {
      tint = new FinalTint(0);
    }

    FinalStyle(FinalTint tint) {
      this.tint = tint;
    }
  }

  @Replicated
  static class FinalFlag {
    private static final List<FinalTint> COLOURS = List.of(Palette.WHITE, new FinalTint(2));
    @ReplicatedProperty final FinalStyle style;
    @ReplicatedProperty final FinalTint picked;

    FinalFlag() {
      style = new FinalStyle(Palette.WHITE);
      picked = COLOURS.get(MADE.getAndIncrement() % 2);
    }

    FinalFlag(float red) {
      style = new FinalStyle(new FinalTint(red));
      picked = new FinalTint(red);
    }
  }

  @InEveryWay
  void aConstantIsSparedInsideAStructAndWhenItIsOneOfSeveral(Way way) throws IOException {
    MADE.set(0);

    FinalFlag copy = copy(way, new FinalFlag(0.5f));

    assertThat(List.of(copy.style.tint.red, copy.picked.red)).containsExactly(0.5f, 0.5f);
  }

  static class Figure {
    private final FinalTint colour = new FinalTint(0);

    Figure(FinalTint unused) {}

    FinalTint colour() {
      return colour;
    }
  }

  @Replicated
  static class FinalGhost extends Figure {
    @ReplicatedProperty final FinalTint tint = colour();
    @ReplicatedProperty final FinalTint glow = new FinalTint(0);
    @ReplicatedProperty final FinalTint lastGlow;

    FinalGhost() {
      super(Palette.WHITE);
      lastGlow = glow;
    }

    FinalGhost(float last) {
      super(Palette.WHITE);
      lastGlow = new FinalTint(last);
    }
  }

  @InEveryWay
  void aPartOfTheObjectItselfIsFilledUnlessItIsAnotherProperty(Way way) throws IOException {
    FinalGhost ghost = new FinalGhost(3);
    ghost.tint.red = 1;
    ghost.glow.red = 2;

    FinalGhost copy = copy(way, ghost);

    assertThat(List.of(copy.colour().red, copy.glow.red, copy.lastGlow.red))
        .containsExactly(1f, 2f, 3f)
        .inOrder();
  }

  @Test
  void theReplacementIsThenFilledInPlace() throws IOException {
    FinalMob mob = new FinalMob(0.25f);
    FinalMob copy = copy(Way.REPLICA, mob);
    FinalTint tint = copy.direct;

    mob.direct.red = 0.75f;
    network.settle();

    assertThat(tint.red).isEqualTo(0.75f);
  }

  @Test
  void aStateThatIsAppliedByHandSparesTheConstantsToo() {
    References none = server;
    FinalMob mob = new FinalMob(0.25f);
    FinalMobState state = new FinalMobState();
    FinalMob copy = new FinalMob();

    FinalMobReplicator.get().fill(mob, state, none);
    FinalMobReplicator.get().apply(state, copy, none);

    assertThat(copy.values()).isEqualTo(mob.values());
  }

  @Replicated
  static class FinalBanner {
    @ReplicatedProperty final FinalTint tint;

    FinalBanner(FinalTint tint) {
      this.tint = tint;
    }
  }

  @Test
  void aConstantThatAFactoryPassesIsSparedWhateverOtherFactoriesPass() {
    World client = network.addClient();
    client.factory(FinalBanner.class, () -> new FinalBanner(new FinalTint(0)));
    network.addClient().factory(FinalBanner.class, () -> new FinalBanner(Palette.WHITE));
    server.spawn(new FinalBanner(new FinalTint(0.5f)));
    network.settle();

    client.factory(FinalBanner.class, () -> new FinalBanner(Palette.WHITE));
    server.spawn(new FinalBanner(new FinalTint(0.25f)));
    network.settle();

    network.assertConverged();
  }

  @Replicated
  static class FinalPennant {
    @ReplicatedProperty final FinalTint tint;

    FinalPennant() {
      this(new FinalTint(0));
    }

    FinalPennant(FinalTint tint) {
      this.tint = tint;
    }
  }

  @Test
  void soIsOneThatTheGamePassesBeforeItAppliesAState() {
    FinalPennantState state = new FinalPennantState();
    FinalPennant copy = new FinalPennant(Palette.WHITE);

    FinalPennantReplicator.get().fill(new FinalPennant(new FinalTint(0.5f)), state, server);
    FinalPennantReplicator.get().apply(state, copy, server);

    assertThat(copy.tint.red).isEqualTo(0.5f);
  }

  @ParameterizedTest
  @CsvSource({"2, 1", "3, 1", "40, 1", "8, 0"})
  void soAreTheConstantsThatAFactoryPicksFrom(int colours, float step) {
    List<FinalTint> palette =
        IntStream.range(0, colours).mapToObj(i -> new FinalTint(i * step)).toList();
    World client = network.addClient();
    client.factory(
        FinalBanner.class, () -> new FinalBanner(palette.get(MADE.getAndIncrement() % colours)));

    server.spawn(new FinalBanner(new FinalTint(0.5f)));
    server.spawn(new FinalBanner(new FinalTint(0.25f)));
    network.settle();

    network.assertConverged();
    for (int i = 0; i < colours; i++) {
      assertThat(palette.get(i).red).isEqualTo(i * step);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void whatAFactoryMakesForEachObjectIsFilledAndTheSparesGoBack(int step) {
    List<FinalTint> passed = new ArrayList<>();
    List<FinalBanner> freed = new ArrayList<>();
    World client = network.addClient();
    client.factory(
        FinalBanner.class,
        () -> {
          passed.add(new FinalTint(step * passed.size()));
          return new FinalBanner(passed.get(passed.size() - 1));
        },
        freed::add);

    server.spawn(new FinalBanner(new FinalTint(0.5f)));
    network.settle();

    assertThat(passed.get(0).red).isEqualTo(0.5f);
    assertThat(freed).hasSize(passed.size() - 1);
  }

  @Test
  void aPoolMayRunOutOfSpares() {
    List<FinalTint> passed = IntStream.range(0, 8).mapToObj(FinalTint::new).toList();
    Deque<FinalBanner> pool = new ArrayDeque<>(passed.stream().map(FinalBanner::new).toList());
    network.addClient().factory(FinalBanner.class, pool::pop, pool::push);

    server.spawn(new FinalBanner(new FinalTint(0.5f)));
    network.settle();

    assertThat(passed.get(0).red).isEqualTo(0.5f);
    assertThat(pool).hasSize(7);
  }
}
