package dev.statecast.tests.prediction;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.WorldOptions;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Predicted;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.prediction.Step;
import dev.statecast.tests.prediction.Meadow.Nudge;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Properties keep their conditions and accessors when they are predicted. */
class PredictedPropertiesTest {
  @Replicated
  static class Guarded {
    @ReplicatedProperty(condition = Condition.OWNER_ONLY, precision = 0.1)
    float mine;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY, precision = 0.1)
    float servers;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY, precision = 0.1)
    float first;

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER, precision = 0.1)
    float firstOrMine;

    @ReplicatedProperty(condition = Condition.SKIP_OWNER, precision = 0.1)
    float others;

    @ReplicatedProperty float plain;

    @ReplicatedProperty(precision = 0.1)
    Float boxed;

    @Predicted
    void run(Step step) {
      mine += 0.013f;
      firstOrMine += 0.013f;
      others += 0.013f;
    }
  }

  @Replicated
  static class Clamped {
    private int health = 100;
    int sets;

    @ReplicatedProperty
    int getHealth() {
      return health;
    }

    void setHealth(int value) {
      sets++;
      health = Math.min(100, value);
    }

    @Predicted
    void hurt(Nudge nudge, Step step) {
      health -= (int) nudge.dx();
    }
  }

  @ParameterizedTest
  @CsvSource({"true,true", "true,false", "false,true", "false,false"})
  void secretsStaySecret(boolean owns, boolean packed) {
    try (Playground game =
        new Playground(150, 0, WorldOptions.defaults().withPackedEncoding(packed))) {
      var seat = game.seat();
      List<byte[]> frames = game.network.record(seat.world);
      seat.simulation.predict(Guarded.class);
      Guarded actor = new Guarded();
      actor.boxed = 1.234f;
      game.server.spawn(actor);
      game.server.setOwner(actor, owns ? seat.connection() : null);
      game.play(120);
      long before = seat.simulation.corrections();
      frames.clear();
      actor.servers = 777.123f;
      actor.first = 888.123f;
      game.play(120);
      assertThat(seat.simulation.isPredicted(seat.copy(actor))).isTrue();
      assertThat(frames.size()).isGreaterThan(10);
      for (float secret : new float[] {777.123f, 888.123f}) {
        String bytes =
            new String(
                ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putFloat(secret).array(),
                StandardCharsets.ISO_8859_1);
        assertWithMessage("frames with %s", secret)
            .that(
                frames.stream()
                    .filter(f -> new String(f, StandardCharsets.ISO_8859_1).contains(bytes))
                    .count())
            .isEqualTo(0);
      }
      assertThat(seat.simulation.corrections() - before).isEqualTo(0);
      actor.boxed = null;
      game.play(60);
      assertThat(seat.copy(actor).boxed).isNull();
    }
  }

  @Test
  void accessorsAreRolledBack() {
    try (Playground game = new Playground()) {
      var seat = game.seat();
      Clamped hero = seat.own(new Clamped());
      seat.simulation.input(Nudge.class, () -> new Nudge(1));
      game.play(30);
      hero.setHealth(90);
      seat.simulation.input(Nudge.class, () -> new Nudge(0));
      game.play(60);
      assertThat(seat.simulation.corrections()).isEqualTo(1);
      game.network.assertConverged();
    }
  }
}
