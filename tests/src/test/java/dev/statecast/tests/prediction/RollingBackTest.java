package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.Channel;
import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.testkit.SyncTest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a rollback restores, and which actors take part. */
class RollingBackTest {
  enum Gait {
    WALK,
    RUN
  }

  record Loot(String name, int count) {}

  @Replicated
  static class Lungs {
    @ReplicatedProperty(precision = 0.1)
    double breath;
  }

  @Replicated
  static class Collector {
    @ReplicatedProperty long total;
    @ReplicatedProperty Gait gait = Gait.WALK;
    @ReplicatedProperty String word = "";
    @ReplicatedProperty Integer boxed;
    @ReplicatedProperty Loot last;
    @ReplicatedProperty Optional<Loot> best = Optional.empty();
    @ReplicatedProperty List<Loot> bag = new ArrayList<>();
    @ReplicatedProperty List<Integer> frozen = List.of();
    @ReplicatedProperty final Map<String, Integer> counts = new LinkedHashMap<>();
    @ReplicatedProperty Set<Puck> touched = new HashSet<>();
    @ReplicatedProperty final int[] dice = new int[3];
    @ReplicatedProperty byte[] bytes = new byte[2];

    @ReplicatedProperty(precision = 0.25)
    final Vector2 place = new Vector2();

    @ReplicatedProperty(condition = Condition.OWNER_ONLY)
    int gold;

    @ReplicatedProperty(component = true)
    Lungs lungs = new Lungs();

    @Predicted
    void collect(Pad input, Step step) {
      int n = input.serial();
      if (n != 0) {
        total += n;
        int mix = (int) (total % 7);
        gait = gait == Gait.WALK ? Gait.RUN : Gait.WALK;
        word = word.length() > 5 ? "" : word + mix;
        boxed = boxed == null ? Integer.valueOf(mix) : null;
        last = new Loot(word, last == null ? 0 : last.count() + mix);
        best = best.isPresent() ? Optional.empty() : Optional.of(last);
        bag.add(last);
        bag.removeIf(loot -> bag.size() > 9 && loot.count() % 2 == mix % 2);
        frozen = List.of(mix, frozen.size() + (frozen.isEmpty() ? 0 : frozen.get(0)));
        counts.merge("k" + mix, 1, Integer::sum);
        counts.remove("k" + n % 11);
        for (Puck puck : step.world().all(Puck.class)) {
          if (!touched.add(puck)) {
            touched.remove(puck);
          }
        }
        dice[mix % 3]++;
        bytes[mix % 2]++;
        place.add(0.1f * mix, 0.03f);
        gold += mix;
        lungs.breath += 0.013;
      }
    }

    @Override
    public String toString() {
      return Arrays.asList(
              total,
              gait,
              word,
              boxed,
              last,
              best,
              bag,
              frozen,
              counts,
              touched.size(),
              Arrays.toString(dice),
              Arrays.toString(bytes),
              place,
              gold,
              lungs.breath)
          .toString();
    }
  }

  @Replicated
  static class Puck {
    @ReplicatedProperty(precision = 0.1)
    float x;

    @ReplicatedProperty float speed;
    @ReplicatedProperty int[] dents = {0};

    @Predicted
    void slide(Step step) {
      x += speed * step.seconds();
      speed *= 0.97f;
    }
  }

  @Replicated
  static class Kicker {
    @ReplicatedProperty int kicks;
    boolean misses;

    @Predicted
    void kick(Pad input, Step step) {
      for (Puck puck : input.fire() && !misses ? step.world().all(Puck.class) : List.<Puck>of()) {
        puck.speed += 7;
        puck.dents[0]++;
        kicks++;
      }
    }
  }

  private final Match match = new Match();
  private final Puck puck = new Puck();

  RollingBackTest() {
    match.server.spawn(puck);
  }

  @AfterEach
  void close() {
    match.close();
  }

  @Test
  void everyTypeOfPropertyIsPredictedWithNoCorrection() {
    Collector original = match.own(new Collector());
    SyncTest sync = SyncTest.of(match.onClient);
    match.pad = Match.randomPad(1);

    match.play(300);
    match.pad = () -> Pad.REST;
    match.play(60);

    sync.assertInSync();
    assertThat(match.copy(original).toString()).isEqualTo(original.toString());
    assertThat(match.onClient.corrections()).isEqualTo(0);
  }

  @Test
  void aCorrectionGivesEveryPropertyWhatTheServerWillHave() {
    Collector original = match.own(new Collector());
    Collector mine = match.copy(original);
    Vector2 place = mine.place;
    List<Loot> bag = mine.bag;
    for (int round = 0; round < 20; round++) {
      match.pad = Match.randomPad(round);
      match.play(20);
      original.total += round + 1;
      original.counts.put("gift", round);
      original.bag.add(new Loot("gift", round));
      original.place.x -= 0.01f;
      match.play(6);
      match.pad = () -> Pad.REST;
      String predicted = mine.toString();

      match.play(40);

      assertThat(predicted).isEqualTo(original.toString());
      assertThat(match.onClient.corrections()).isEqualTo(round + 1);
    }
    assertThat(mine.place).isSameInstanceAs(place);
    assertThat(mine.bag).isSameInstanceAs(bag);
  }

  @Test
  void whatTheHeroPushesIsReplayedWithIt() {
    match.onClient.predict(Puck.class);
    Kicker kicker = match.own(new Kicker());
    match.play(120);

    match.press(Pad.FIRE);
    assertThat(match.copy(puck).x).isGreaterThan(0f);
    match.play(30);
    assertThat(match.onClient.corrections()).isEqualTo(0);
    match.press(Pad.FIRE);
    kicker.kicks = 50;
    match.play(30);

    assertThat(match.onClient.corrections()).isEqualTo(1);
    assertThat(match.copy(puck).dents[0]).isEqualTo(2);
    assertThat(match.copy(puck).x).isGreaterThan(puck.x);
  }

  @Test
  void aClientWithNoHeroPredictsAnActorOnASlowChannel() {
    Channel slow = match.server.channel("slow");
    slow.subscribe(match.network.connectionTo(match.client), 200);
    match.server.move(puck, slow);
    match.onClient.predict(Puck.class);
    match.play(120);

    puck.speed = 30;
    match.play(40);
    float ahead = match.copy(puck).x;
    List<Float> coming = new ArrayList<>();
    for (int i = 0; i < 30; i++) {
      match.play(1);
      coming.add(puck.x);
    }

    assertThat(coming).contains(ahead);
    assertThat(match.onClient.corrections()).isEqualTo(1);
  }

  @Test
  void aStepsWriteToAnActorThatIsNotPredictedIsUndone() {
    Kicker kicker = match.own(new Kicker());
    kicker.misses = true;

    match.press(Pad.FIRE);

    assertThat(match.copy(kicker).kicks).isEqualTo(1);
    assertThat(match.copy(puck).speed).isEqualTo(0f);
    assertThat(match.copy(puck).dents[0]).isEqualTo(0);
  }

  @Test
  void revertUndoesALocalGuess() {
    Collector original = new Collector();
    original.bag.add(new Loot("ring", 1));
    original.gold = 5;
    match.server.spawn(original);
    World plain = match.network.addClient();
    match.play(60);
    Collector guess = plain.all(Collector.class).get(0);
    String sent = guess.toString();
    guess.total = 9;
    guess.gold = 3;
    guess.bag.clear();
    guess.counts.put("a", 1);
    guess.place.set(1, 2);
    guess.lungs.breath = 4;

    plain.revert(guess);

    assertThat(guess.toString()).isEqualTo(sent);
    assertThrows(IllegalArgumentException.class, () -> match.server.revert(original));
  }
}
