package dev.statecast.arena.trial;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.arena.rules.Effect;
import dev.statecast.arena.rules.Fighter;
import dev.statecast.arena.rules.Score;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The verdict can be "fail": each test breaks one thing on purpose. */
class LobbyTrialTest {
  private final LobbyTrial trial = new LobbyTrial(NetworkConditions.perfect(), 5);
  private final World server = trial.network.server();

  @AfterEach
  void close() {
    trial.close();
  }

  @Test
  void anEffectThatGoesToEveryone() {
    whenPlaying(
        fighter ->
            trial.lobby.rooms.outside(
                () -> server.sendToAll(new Effect(Effect.Kind.BEAM, fighter, fighter.place()))));

    assertFails("crossed +[1-9]\\d*\\s+left +0");
  }

  @Test
  void aHitFromOutsideTheRoom() {
    whenPlaying(
        fighter ->
            trial.lobby.rooms.outside(
                () ->
                    fighter.effects.accept(new Effect(Effect.Kind.HIT, fighter, fighter.place()))));

    assertFails("crossed +[1-9]\\d*\\s+left +0");
  }

  @Test
  void anActorThatOutlivesItsRoom() {
    trial.lobby.bouts.onDispose(room -> trial.lobby.rooms.outside(() -> server.spawn(new Score())));

    assertFails("left +[1-9]");
  }

  private void whenPlaying(Consumer<Fighter> fault) {
    trial.lobby.bouts.onTick(room -> room.all(Fighter.class).forEach(fault));
  }

  private void assertFails(String pattern) {
    trial.play();

    assertThat(trial.passes()).isFalse();
    assertThat(trial.table()).containsMatch(pattern);
  }
}
