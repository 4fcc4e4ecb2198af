package dev.statecast.tests.core;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import dev.statecast.tests.GameSchema;
import java.io.UncheckedIOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
  @ParameterizedTest
  @ValueSource(strings = {"127.0.0.1:7777", "localhost:7777", ""})
  void anAddressWithoutASchemeIsShownOneWithIt(String address) {
    try (World world = new World(GameSchema.get())) {
      assertThat(assertThrows(IllegalArgumentException.class, () -> world.listen(address)))
          .hasMessageThat()
          .contains("needs a scheme, as in tcp://");
      assertThat(assertThrows(IllegalArgumentException.class, () -> world.connect(address)))
          .hasMessageThat()
          .contains("needs a scheme, as in tcp://");
    }
  }

  @Test
  void anAddressInUseIsNamedOnce() {
    try (World world = new World(GameSchema.get())) {
      world.listen("mem://taken");

      assertThat(assertThrows(UncheckedIOException.class, () -> world.listen("mem://taken")))
          .hasMessageThat()
          .isEqualTo("cannot listen on mem://taken: the name is in use");
    }
  }
}
