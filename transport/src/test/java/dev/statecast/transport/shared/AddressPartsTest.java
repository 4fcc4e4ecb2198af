package dev.statecast.transport.shared;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.internal.address.Addresses;
import dev.statecast.transport.shared.AddressParts.HostAndPort;
import java.net.URI;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressPartsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "My Game/cert.pem",
        "C:\\Program Files (x86)\\C#\\cert.pem",
        "R&D/100%/a+b=c.pem",
        "[old] {a|b} \"<^`>\"?",
        "Größe\u00a0证书.pem"
      })
  void aValueIsTakenAsItIsTyped(String value) {
    assertThat(options("tls://host:1?cert=" + value + "&password=" + value))
        .containsExactly("cert", value, "password", value);
  }

  @Test
  void escapesAndANameKeepTheirMeaning() {
    assertThat(options("tls://host:1?cert=a%20b%2541")).containsExactly("cert", "a b%41");
    assertThat(Addresses.parse(" any://host:1?wait=1#west\r\n").getFragment()).isEqualTo("west");
  }

  @ParameterizedTest
  @CsvSource({
    "game_server, game_server",
    "app_db_1.1net, app_db_1.1net",
    "[::1], [::1]",
    "bücher.test, xn--bcher-kva.test"
  })
  void aHostIsAnyNameThatDnsTakes(String typed, String host) {
    assertThat(AddressParts.hostAndPort(Addresses.parse("tcp://" + typed + ":77")))
        .isEqualTo(new HostAndPort(host, 77));
    assertThat(AddressParts.hostAndPort(Addresses.parse("tcp://" + typed))).isNull();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "host:1?password=hunter2",
        "tls://a host:1?password=hunter2",
        "tls://a host:1&password=hunter2",
        "tls://host:1?pasword=hunter2",
        "tls://host:1?password=a&hunter2=b",
        "tls://host:1?password=hunter2&password=hunter2"
      })
  void noErrorShowsAPassword(String address) {
    Exception error = assertThrows(IllegalArgumentException.class, () -> options(address));
    assertThat(error).hasMessageThat().contains("host:1");
    assertThat(error).hasMessageThat().doesNotContain("hunter2");
    assertThat(error).hasCauseThat().isNull();
  }

  private static Map<String, String> options(String address) {
    URI uri = Addresses.parse(address);
    return AddressParts.options(uri, uri.getRawQuery(), List.of("cert", "password"));
  }
}
