package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.tests.match.Party.Gamer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A player's actor, which spawns, refers, collects and draws lots. */
@Replicated
class Duelist {
  @Replicated
  static class Buckler {
    @ReplicatedProperty int blocks;
  }

  @ReplicatedProperty(precision = 0.5)
  float x;

  @ReplicatedProperty(onChange = "healthChanged")
  int health = 100;

  @ReplicatedProperty int lastSerial;
  @ReplicatedProperty Quarrel lastShot;
  @ReplicatedProperty final List<Quarrel> inFlight = new ArrayList<>();
  @ReplicatedProperty final Map<String, Integer> tally = new TreeMap<>();

  @ReplicatedProperty(component = true)
  Buckler buckler = new Buckler();

  /** The world's own, for what a test counts. */
  Gamer gamer;

  int shownHealth = 100;

  @Predicted
  void act(Buttons input, Step step) {
    if (input.trick() == Buttons.THROWS) {
      throw new IllegalStateException("a trick");
    }
    x += input.dx() * 0.1f;
    lastSerial = input.serial();
    if (input.fire()) {
      lastShot = new Quarrel();
      lastShot.shooter = this;
      lastShot.x = x;
      lastShot.speed = step.random().nextBoolean() ? 0.2f : -0.2f;
      step.spawn(lastShot);
      inFlight.add(lastShot);
      tally.merge("shots " + input.dx(), 1, Integer::sum);
      step.once(() -> gamer.sounds++);
      step.whenConfirmed(() -> gamer.confirmedShots++);
    }
  }

  void hit(Step step) {
    health -= 1 + step.random().nextInt(3);
    if (++buckler.blocks == 3) {
      buckler = new Buckler();
    }
  }

  void healthChanged(int previous) {
    assertThat(previous).isEqualTo(shownHealth);
    shownHealth = health;
  }

  String describe(World world) {
    return List.of(
            x,
            health,
            lastSerial,
            lastShot == null ? "none" : world.netId(lastShot) + "@" + lastShot.x,
            inFlight.stream().map(world::netId).toList(),
            tally,
            buckler.blocks,
            world.children(this).stream().map(world::netId).toList())
        .toString();
  }
}
