package dev.statecast.internal.address;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.net.URI;
import org.junit.jupiter.api.Test;

class AddressesTest {
  @Test
  void spacesAroundAnAddressAreIgnored() {
    assertThat(Addresses.parse("  tcp://localhost:7777\n"))
        .isEqualTo(URI.create("tcp://localhost:7777"));
  }

  @Test
  void anOptionIsTakenAsTyped() {
    String option = "keystore=C:\\My Games\\100%\\key#1 é.p12";

    assertThat(Addresses.parse("tls://localhost:7777?" + option).getQuery()).isEqualTo(option);
  }

  @Test
  void escapesAndAFragmentKeepTheirMeaning() {
    URI address = Addresses.parse("tcp://localhost:7777?name=a%20b#west");

    assertThat(address.getQuery()).isEqualTo("name=a b");
    assertThat(address.getFragment()).isEqualTo("west");
  }

  @Test
  void anAddressWithoutASchemeIsRefusedWithoutItsOptions() {
    IllegalArgumentException refusal =
        assertThrows(
            IllegalArgumentException.class, () -> Addresses.parse("localhost:7777?password=x://y"));

    assertThat(refusal).hasMessageThat().startsWith("\"localhost:7777\" needs a scheme");
  }

  @Test
  void aMalformedAddressIsRefusedWithoutItsPassword() {
    IllegalArgumentException refusal =
        assertThrows(
            IllegalArgumentException.class,
            () -> Addresses.parse("tls://my host:7777?password=secret"));

    assertThat(refusal).hasMessageThat().contains("is not an address");
    assertThat(refusal).hasMessageThat().doesNotContain("secret");
    assertThat(refusal).hasCauseThat().isNull();
  }

  @Test
  void aPasswordIsHiddenEvenWhereTheQuestionMarkWasLeftOut() {
    assertThat(Addresses.withoutOptions("tls://host:1&password=secret")).isEqualTo("tls://host:1");
  }
}
