package dev.statecast.tests.networks;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.WorldOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatagramsTest extends LossyFixture {
  private final NetUnit unit = spawn();

  DatagramsTest() {
    super(WorldOptions.defaults());
    network.setDatagrams(true);
    network.settle();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aLostFrameDelaysALaterOneOnlyOnTheStream(boolean datagrams) {
    network.setDatagrams(datagrams);
    unit.x = 1;
    loseAFrame();
    unit.frame = 2;
    network.tick();

    assertThat(replicaOf(unit).frame).isEqualTo(datagrams ? 2 : 0);
    assertThat(replicaOf(unit).x).isEqualTo(datagrams ? 1 : 0);
    settleAndCheck();
  }

  @Test
  void anOvertakenFrameIsNotApplied() {
    List<Integer> seen = new ArrayList<>();
    a.onUpdate(NetUnit.class, replica -> seen.add(replica.x));
    network.setConditions(PERFECT.withDelay(FRAME).withDuplication(1));
    unit.x = 1;
    network.tick();
    network.setConditions(PERFECT.withDuplication(1));
    unit.x = 2;
    settleAndCheck();

    assertThat(seen).containsExactly(2);
  }

  @Test
  void aLostChangeArrivesThoughTheWorldFallsIdleAndIsThenNotSentAgain() {
    unit.x = 7;
    loseAFrame();
    assertThat(replicaOf(unit).x).isEqualTo(0);
    playFrames(2);
    assertThat(replicaOf(unit).x).isEqualTo(7);

    List<byte[]> sent = network.record(a);
    playFrames(100);
    assertThat(sent).isEmpty();
  }

  @Test
  void aLostChangeDoesNotWaitForItsChannelsNextInterval() {
    Channel far = server.channel("far");
    far.subscribe(down, 60_000);
    server.move(unit, far);
    network.settle();
    unit.x = 7;
    for (int second = 0; second < 59; second++) {
      playFrames(20);
    }
    network.advance(Duration.ofSeconds(1));
    loseAFrame();
    assertThat(replicaOf(unit).x).isEqualTo(0);
    playFrames(1);

    assertThat(replicaOf(unit).x).isEqualTo(7);
  }

  @Test
  void underABudgetEveryChannelsLostChangeArrives() {
    List<NetUnit> units = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      units.add(spawn());
      server.move(units.get(i), server.channel("zone " + i));
      server.channel("zone " + i).subscribe(down);
    }
    network.settle();
    down.setBudget(400);
    units.forEach(each -> each.name = "n".repeat(80));
    network.setConditions(PERFECT.withLoss(1));
    playFrames(10);
    assertThat(replicaOf(units.get(0)).name).isEmpty();

    network.setConditions(PERFECT.withLoss(0.3).withDelay(FRAME));
    settleAndCheck();
  }

  @Test
  void collectionsComeRightWhicheverOfTheirFramesAreLost() {
    List<Runnable> edits =
        List.of(
            () -> unit.items.addAll(List.of(1, 2, 3)),
            () -> unit.stash.putAll(new TreeMap<>(Map.of("axe", 1, "bow", 2))),
            () -> unit.items.subList(0, 2).clear(),
            () -> unit.stash.remove("axe"),
            () -> unit.items.add(0, 1),
            () -> unit.stash.put("axe", 1));
    for (int lost = 0; lost < 1 << edits.size(); lost++) {
      for (int i = 0; i < edits.size(); i++) {
        edits.get(i).run();
        network.setConditions(PERFECT.withDelay(FRAME).withLoss((lost >> i) & 1));
        playFrames(1);
      }
      network.setConditions(PERFECT);
      settleAndCheck();
      unit.items.clear();
      unit.stash.clear();
    }
  }

  @Test
  void aDatagramThatOvertakesASpawnIsNotApplied() {
    network.setConditions(PERFECT.withDelay(FRAME));
    unit.target = spawn();
    network.tick();
    network.setConditions(PERFECT);
    unit.x = 1;
    network.tick();

    assertThat(replicaOf(unit).x).isEqualTo(0);
    settleAndCheck();
  }

  @Test
  void aChangeArrivesEvenIfNoDatagramEverDoes() {
    network.setConditions(PERFECT.withLoss(1));
    unit.x = 7;
    settleAndCheck();
  }

  @Test
  void aLostFrameLosesItsUnreliableEventAndARepeatedOneDoesNotRepeatIt() {
    List<Integer> heard = new ArrayList<>();
    a.on(NetBlip.class, (from, blip) -> heard.add(blip.number()));
    server.send(down, new NetBlip(1));
    loseAFrame();
    network.setConditions(PERFECT.withDuplication(1));
    server.send(down, new NetBlip(2));
    network.settle();

    assertThat(heard).containsExactly(2);
  }

  private void loseAFrame() {
    network.setConditions(PERFECT.withLoss(1));
    network.tick();
    network.setConditions(PERFECT);
  }
}
