package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.data.Spot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class PartiesTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");
  private final Seat bob = game.join("Bob");

  @Test
  void membersSeeEachOthersHealthFromAnotherZoneButNoSecrets() {
    bob.original().putAt("forest", new Spot(50, 50));
    recruit(bob);
    bob.original().health.value = 42;
    game.settle();
    assertThat(ann.scene().party()).containsExactly(ann.sees(bob));
    assertThat(ann.sees(bob).health.value).isEqualTo(42);
    assertThat(ann.sees(bob).gold).isEqualTo(0);
    assertThat(game.join("Cy").sees(bob)).isNull();
    bob.type("/leave");
    assertThat(ann.sees(bob)).isNull();
    assertThat(ann.hero().party).isEqualTo(0);
  }

  @Test
  void aPartyHoldsEight() {
    ann.type("/invite bob");
    for (int i = 2; i <= 8; i++) {
      recruit(game.join("Guest" + i));
    }
    assertThat(bob.type("/accept")).isEqualTo("The party is full.");
    assertThat(ann.type("/invite bob")).isEqualTo("The party is full.");
    assertThat(ann.scene().party()).hasSize(7);
  }

  @Test
  void joiningTakesAnInvitationFromSomeoneOnline() {
    assertThat(bob.type("/accept")).isEqualTo("Nobody has invited you.");
    ann.type("/invite bob");
    ann.logOut();
    assertThat(bob.type("/accept")).isEqualTo("Ann has left.");
  }

  @Test
  void aPartyOutlastsItsFounder() {
    Seat cy = game.join("Cy");
    recruit(bob);
    recruit(cy);
    ann.logOut();
    assertThat(bob.scene().party()).containsExactly(bob.sees(cy));
    cy.logOut();
    assertThat(bob.hero().party).isEqualTo(0);
  }

  private void recruit(Seat guest) {
    ann.type("/invite " + guest.hero().name);
    guest.type("/accept");
  }
}
