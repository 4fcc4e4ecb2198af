package dev.statecast.benchmarks.goals;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.benchmarks.contenders.ContenderKind;
import org.junit.jupiter.api.Test;

class ProbesTest {
  @Test
  void theFootprintOfTheFloorIsItsArrayOfReferences() throws Exception {
    assertThat(Footprint.measure(ContenderKind.FLOOR, 20_000).bytesPerActor()).isWithin(1).of(4);
  }

  @Test
  void eachLateJoinCarriesTheWholeWorld() {
    int actors = 200;
    int bytesOfThreeFloats = 12;
    for (LateJoin join : LateJoin.run(actors, 2)) {
      assertThat(join.bytes()).isGreaterThan((double) actors * bytesOfThreeFloats);
      assertThat(join.foryBytes()).isGreaterThan((double) actors * bytesOfThreeFloats);
      assertThat(join.kryoBytes()).isGreaterThan((double) actors * bytesOfThreeFloats);
    }
  }
}
