package dev.statecast.tests.match;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.Recording;
import dev.statecast.tests.GameSchema;
import dev.statecast.tests.match.Party.Gamer;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A match is played back from its file to the same checksums. */
class RecordingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 200})
  void aPlaybackHasEveryStepOfTheMatch(int framesBefore) throws IOException {
    try (Party party = new Party(Party.TWO.withPlayers(2, 3), 150)) {
      Gamer guest = party.join();
      party.mash(1).play(framesBefore);
      Recording recording = guest.match.record();
      party.play(300);
      Gamer late = party.join();
      late.mash(2);
      party.play(300);
      late.world.close();
      party.play(100);
      party.join().mash(3);
      party.play(300);
      recording.save(folder.resolve("duel.match"));
      Recording loaded = Recording.load(folder.resolve("duel.match"));
      long last = guest.match.confirmedStep();

      World world = party.newWorld();
      Gamer viewer = party.add(world, Match.play(world, loaded));
      party.play(100);
      assertThat(viewer.match.step()).isEqualTo(loaded.firstStep() + 100);
      viewer.match.fastForward(Long.MAX_VALUE);
      party.play(1);

      assertThat(viewer.match.state()).isEqualTo(Match.State.FINISHED);
      assertThat(loaded.firstStep() == 0).isEqualTo(framesBefore == 0);
      assertThat(List.of(loaded.lastStep(), viewer.match.step())).containsExactly(last, last);
      assertThat(viewer.states).isEqualTo(guest.states.subMap(loaded.firstStep() + 1, last + 1));
      assertThat(viewer.comings.size()).isAtLeast(3);
      assertThat(Files.size(folder.resolve("duel.match"))).isLessThan(8 * last);
    }
  }

  @Test
  void otherRulesAreADesync() throws IOException {
    try (Party party = new Party(Party.TWO, 0)) {
      World world = party.newWorld();
      Gamer viewer =
          party.add(world, Match.play(world, Recording.load(new ByteArrayInputStream(file()))));
      viewer.match.onStep(step -> viewer.duelist(0).health += step.number() == 40 ? 1 : 0);
      party.play(100);

      assertThat(viewer.match.stopReason())
          .isEqualTo("a desync: step 40 has another checksum here than there");
      assertThat(viewer.desyncs).hasSize(1);
    }
  }

  @Test
  void everyCutIsAnError() throws IOException {
    byte[] file = file();
    for (int length = 0; length < file.length; length++) {
      assertThat(failureOf(Arrays.copyOf(file, length))).contains("cut short");
    }
  }

  @Test
  void aChangedByteIsAnErrorOrChangesNothing() throws IOException {
    byte[] file = file();
    int harmless = 0;
    for (int at = 0; at < file.length; at++) {
      byte[] changed = file.clone();
      changed[at] ^= 0x10;
      try {
        ByteArrayOutputStream again = new ByteArrayOutputStream();
        Recording.load(new ByteArrayInputStream(changed)).save(again);
        assertThat(again.toByteArray()).isEqualTo(file);
        harmless++;
      } catch (IOException e) {
        assertThat(e).hasMessageThat().containsMatch("recording.*(corrupt|cut short|signature)");
      }
    }
    assertThat(harmless).isLessThan(10);
  }

  @Test
  void aForeignOrNewerFileIsNamed() throws IOException {
    Path save = folder.resolve("world.save");
    try (World world = new World(GameSchema.get())) {
      world.saveAll(save);
    }
    byte[] newer = file();
    newer[11] = 2;

    assertThat(assertThrows(IOException.class, () -> Recording.load(save)))
        .hasMessageThat()
        .startsWith(save + ": this is not a Statecast recording");
    assertThat(failureOf(newer)).contains("format version 2");
    assertThat(assertThrows(IOException.class, () -> Recording.load(folder)))
        .hasMessageThat()
        .contains("it is a directory");
  }

  private static String failureOf(byte[] file) {
    return assertThrows(IOException.class, () -> Recording.load(new ByteArrayInputStream(file)))
        .getMessage();
  }

  private static byte[] file() throws IOException {
    try (Party party = new Party(Party.TWO, 50)) {
      Recording recording = party.host.match.record();
      party.start(1).mash(1).play(100);
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      recording.save(out);
      return out.toByteArray();
    }
  }
}
