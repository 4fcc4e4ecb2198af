package dev.statecast.sample.server;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.data.Spot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ChatTest {
  @RegisterExtension final Game game = new Game();
  private final Seat ann = game.join("Ann");
  private final Seat bob = game.join("Bob");

  @Test
  void eachLineReachesItsAudienceAlone() {
    Seat far = game.join("Far", 190, 190);
    Seat away = game.join("Away");
    away.original().putAt("forest", new Spot(50, 50));
    ann.type("/invite away");
    away.type("/accept");
    ann.type("/guild 7");
    far.type("/guild 7");
    bob.type("/guild 8");

    ann.type("one");
    ann.type("/p two");
    ann.type("/g three");
    ann.type("/w bOB four");

    assertThat(ann.journal()).hasSize(4);
    assertThat(bob.journal()).containsExactly("[zone] Ann: one", "[whisper] Ann: four");
    assertThat(far.journal()).containsExactly("[zone] Ann: one", "[guild] Ann: three");
    assertThat(away.journal().stream().skip(1)).containsExactly("[party] Ann: two");
  }

  @Test
  void aLineWithNoAudienceIsRefused() {
    assertThat(ann.type("/p hello")).isEqualTo("You have no party.");
    assertThat(ann.type("/g hello")).isEqualTo("You have no guild.");
    assertThat(ann.type("/w Cy hello")).isEqualTo("Nobody of that name is online.");
    assertThat(bob.journal()).isEmpty();
  }

  @Test
  void textArrivesAsItWasTyped() {
    String text = "<html><b>%s</b> ${gold} /quit 'é' 日本語 🐎";
    ann.type(text);
    assertThat(bob.journal()).containsExactly("[zone] Ann: " + text);
  }

  @Test
  void aLineIsOneLineOfLimitedLength() {
    assertThat(ann.type("hi\n[zone] Bob: I yield")).isEqualTo("Say one line of plain text.");
    assertThat(ann.type("hi" + (char) 0x202E)).isEqualTo("Say one line of plain text.");
    assertThat(ann.type("a".repeat(201))).isEqualTo("A line has at most 200 characters.");
    assertThat(bob.journal()).isEmpty();
  }

  @Test
  void aChatterboxMustPause() {
    for (int i = 0; i < 10; i++) {
      ann.type("again");
    }
    assertThat(ann.type("again")).isEqualTo("You are talking too fast.");
    game.play(GameState.frames(5));
    ann.type("again");
    assertThat(bob.journal()).hasSize(11);
  }
}
