package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A getter and a setter stand in for a field. */
class AccessorsTest extends ServerAndClient {
  @Replicated
  static class Lantern {
    private final List<String> fuels = new ArrayList<>();
    private float brightness;
    private boolean lit;
    int redraws;

    @ReplicatedProperty
    public float getBrightness() {
      return brightness;
    }

    public void setBrightness(float value) {
      brightness = value;
      redraws++;
    }

    @ReplicatedProperty
    boolean isLit() {
      return lit;
    }

    void setLit(boolean value) {
      lit = value;
    }

    @ReplicatedProperty
    List<String> fuels() {
      return fuels;
    }

    void fuels(List<String> value) {
      fuels.clear();
      fuels.addAll(value);
    }
  }

  private final Lantern lantern = new Lantern();

  @Test
  void theSetterRunsOnceForEachChange() {
    Lantern copy = replicate(lantern);
    copy.redraws = 0;

    lantern.setBrightness(0.5f);
    network.tick();
    lantern.setLit(true);
    network.tick();

    assertThat(copy.getBrightness()).isEqualTo(0.5f);
    assertThat(copy.isLit()).isTrue();
    assertThat(copy.redraws).isEqualTo(1);
  }

  @Test
  void aSetterThatCopiesIsNeverGivenTheListThatItFills() {
    lantern.fuels().add("oil");
    Lantern copy = replicate(lantern);

    lantern.fuels().add("wax");
    network.tick();

    assertThat(copy.fuels()).containsExactly("oil", "wax").inOrder();
  }
}
