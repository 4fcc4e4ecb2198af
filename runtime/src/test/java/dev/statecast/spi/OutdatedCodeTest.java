package dev.statecast.spi;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import org.junit.jupiter.api.Test;

/** The first calls of the code that release 0.1.0 generated. */
class OutdatedCodeTest {
  @Test
  void aStateAndAnEventSayToRebuild() {
    assertThat(assertThrows(LinkageError.class, () -> StateType.of("Hero", "class Hero")))
        .hasMessageThat()
        .containsMatch("Hero .* Rebuild");
    assertThat(assertThrows(LinkageError.class, () -> EventType.of(String.class, "Chat", null)))
        .hasMessageThat()
        .containsMatch("Chat .* Rebuild");
  }

  @Test
  void aShapeSaysToRebuild() {
    assertThat(assertThrows(LinkageError.class, () -> Shapes.reference(String.class)))
        .hasMessageThat()
        .contains("Rebuild");
  }
}
