package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.badlogic.gdx.math.Vector2;
import dev.statecast.ReplicationException;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.environment.Environment;
import dev.statecast.prediction.Step;
import dev.statecast.prediction.internal.history.ActorHistory;
import dev.statecast.prediction.internal.history.Histories;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The actors of a class share one history, in which none may disturb another. */
class HistoriesTest {
  @Replicated
  static class Ember {
    @ReplicatedProperty(precision = 1)
    float x;

    @ReplicatedProperty(precision = 1)
    double age;

    @ReplicatedProperty Vector2 drift = new Vector2();
    @ReplicatedProperty List<String> trail = new ArrayList<>();
    int reads;
    boolean isBroken;
    private float heat;

    @ReplicatedProperty(precision = 1)
    float getHeat() {
      reads++;
      if (isBroken) {
        throw new IllegalStateException("gone cold");
      }
      return heat;
    }

    void setHeat(float heat) {
      this.heat = heat;
    }

    void burn(float by) {
      x += by;
      age += by;
      heat += by;
      drift.x += by;
      trail.add("by " + by);
    }

    @Override
    public String toString() {
      return List.of(x, age, heat, drift, trail).toString();
    }
  }

  @Replicated
  static class Torch {
    final List<Ember> thrown = new ArrayList<>();
    boolean isOut;

    @Predicted
    void wave(Pad input, Step step) {
      if (input.fire() && !isOut) {
        Ember ember = new Ember();
        thrown.add(ember);
        step.spawn(ember);
      }
    }
  }

  private final Match match = new Match();
  private final Environment env = Internals.engine(match.client).env;
  private final Histories histories = new Histories(env);

  @AfterEach
  void close() {
    match.close();
  }

  @Test
  void actorsKeepTheirExactPastsAndObjectsAsOthersComeAndGo() {
    List<Ember> embers = Stream.generate(Ember::new).limit(5).toList();
    List<ActorHistory> pasts = embers.stream().map(this::open).toList();
    for (int i = 0; i < embers.size(); i++) {
      embers.get(i).burn(0.1f * (i + 1));
    }
    histories.record(1);
    List<String> then = embers.stream().map(Ember::toString).toList();
    List<Vector2> drifts = embers.stream().map(each -> each.drift).toList();
    List<List<String>> trails = embers.stream().map(each -> each.trail).toList();

    pasts.get(1).close();
    Stream.generate(Ember::new).limit(20).forEach(this::open);
    pasts.get(0).close();
    embers.forEach(each -> each.burn(0.3f));
    histories.record(2);
    pasts.forEach(each -> each.restore(1));

    assertThat(embers.get(0).trail).hasSize(2);
    for (int i = 2; i < embers.size(); i++) {
      assertThat(embers.get(i).toString()).isEqualTo(then.get(i));
      assertThat(embers.get(i).drift).isSameInstanceAs(drifts.get(i));
      assertThat(embers.get(i).trail).isSameInstanceAs(trails.get(i));
    }
  }

  @Test
  void equalListsThatHaveChangedHandsGoBack() {
    List<Ember> embers = List.of(new Ember(), new Ember());
    List<ActorHistory> pasts = embers.stream().map(this::open).toList();
    List<List<String>> trails = embers.stream().map(each -> each.trail).toList();
    histories.record(1);
    embers.get(0).trail = trails.get(1);
    embers.get(1).trail = trails.get(0);
    embers.get(0).burn(1);

    pasts.forEach(each -> each.restore(1));

    assertThat(embers.get(0).trail).isSameInstanceAs(trails.get(0));
    assertThat(embers.get(1).trail).isSameInstanceAs(trails.get(1));
    assertThat(trails.get(1)).isEmpty();
  }

  @Test
  void aGetterThatThrowsIsReportedAndTheOtherActorsAreRecorded() {
    Ember broken = new Ember();
    broken.isBroken = true;
    open(broken);
    Ember sound = new Ember();
    ActorHistory past = open(sound);
    sound.burn(0.5f);

    histories.record(1);

    assertThat(past.firstDifference(1)).isNull();
    assertThat(assertThrows(ReplicationException.class, () -> match.play(1)))
        .hasMessageThat()
        .contains("gone cold");
  }

  @Test
  void spawnsThatAreRefusedOrDespawnedAreRecordedNoMore() {
    Torch torch = match.own(new Torch());
    match.press(Pad.FIRE);
    match.play(60);
    torch.isOut = true;
    match.press(Pad.FIRE);
    match.server.despawn(torch.thrown.get(0));
    match.play(60);
    List<Ember> embers = match.copy(torch).thrown;
    assertThat(embers.stream().filter(each -> each.reads > 0).count()).isAtLeast(2);

    embers.forEach(each -> each.reads = 0);
    match.play(10);

    assertThat(embers.stream().mapToInt(each -> each.reads).sum()).isEqualTo(0);
  }

  private ActorHistory open(Ember ember) {
    return histories.open(env.schema.require(Ember.class), ember, 8);
  }
}
