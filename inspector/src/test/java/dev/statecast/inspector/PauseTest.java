package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.inspector.Visit.through;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.inspector.Farm.Goat;
import dev.statecast.internal.engine.Internals;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class PauseTest {
  private static final String START = "&page=7&pause=start";
  private static final String KEEP = "&page=7&pause=keep";

  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final Visit visit = new Visit(network, server);
  private final Goat goat = new Goat();

  @BeforeEach
  void spawn() {
    server.spawn(goat);
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void everyViewStaysAsItWasWhileTheWorldGoesOn() {
    Connection owner = network.connectionTo(network.client(0));
    Connection other = network.connectionTo(network.client(1));
    server.setOwner(goat, owner);
    other.setFilter(actor -> false);
    visit.measure(() -> goat.steps.add(1L));
    String actor = "view=actors&search=Goat&actor=" + server.netId(goat);
    List<String> queries =
        List.of(
            "view=cost",
            "view=connections",
            "view=connections" + visit.in("global"),
            "view=channels",
            "view=channels" + through(owner),
            actor,
            actor + through(owner),
            actor + through(other));
    List<Answer> live = queries.stream().map(visit::ask).toList();

    visit.ask("view=cost" + START);
    other.setFilter(null);
    visit.measure(() -> goat.steps.add(2L));
    owner.close("bye");
    visit.measure(() -> server.spawn(new Goat()));

    assertThat(queries.stream().map(query -> visit.ask(query + KEEP)).toList()).isEqualTo(live);
  }

  @Test
  void aPauseKeepsTheSecondThatThePageShows() {
    long shown = visit.measure(() -> goat.x++).number();
    Long sent = visit.ask("view=channels").channels().rows().get(0).sent();
    visit.play(() -> {});

    Answer paused = visit.ask("view=channels&after=" + shown + START);

    assertThat(paused.seconds()).isEmpty();
    assertThat(paused.world().second()).isEqualTo(shown);
    assertThat(paused.channels().rows().get(0).sent()).isEqualTo(sent);
  }

  @Test
  void measuringGoesOnForAsLongAsAPausedPageAsks() {
    visit.ask(START);
    for (int second = 0; second < 8; second++) {
      visit.play(() -> {});
      visit.ask(KEEP);
    }
    assertThat(visit.ask("").seconds()).hasSize(8);

    visit.ask(KEEP);
    network.advance(Duration.ofMillis(Watch.IDLE_MILLIS));
    network.tick();
    assertThat(Internals.engine(server).probe.isMetering()).isFalse();
  }

  @Test
  void aLargeWorldKeepsTheValuesOfTheOpenActorAndOfAsManyAsFit() {
    network.clients().forEach(World::close);
    List<Long> steps = Collections.nCopies(500, 1L);
    int last = 0;
    for (int i = 0; i < 500; i++) {
      Goat another = new Goat();
      another.steps.addAll(steps);
      last = server.spawn(another);
    }

    visit.ask("view=actors&actor=" + last + START);

    assertThat(visit.ask("view=actors&actor=" + last + KEEP).actor().layers()).isNotNull();
    assertThat(visit.ask("view=actors&actor=" + (last - 1) + KEEP).actor().layers()).isNull();
    assertThat(visit.ask("view=actors&actor=" + (last - 400) + KEEP).actor().layers()).isNotNull();
  }

  @Test
  void aResumeOrTooManyOtherPagesEndAPause() {
    visit.ask(START);
    visit.ask("page=7");
    assertGone();

    visit.ask(START);
    for (int page = 1; page < Pauses.MAX_PAGES; page++) {
      visit.ask("pause=start&page=" + page);
    }
    assertThat(visit.ask(KEEP).world().actorCount()).isEqualTo(1);
    for (int page = 1; page <= Pauses.MAX_PAGES; page++) {
      visit.ask("pause=start&page=" + page);
    }
    assertGone();
  }

  @Test
  @Timeout(60)
  void theSnapshotOfAPageThatHasFallenSilentIsLetGo() throws Exception {
    Pauses pauses = new Pauses(Duration.ofMillis(1));
    pauses.keep(7, Copier.take(server, Query.parse(START), new Meter(server, 0)));

    while (pauses.size() > 0) {
      Thread.onSpinWait();
    }

    assertThrows(Refusal.class, () -> pauses.get(7));
  }

  private void assertGone() {
    assertThat(assertThrows(AssertionError.class, () -> visit.ask(KEEP)))
        .hasMessageThat()
        .contains("no longer kept");
  }
}
