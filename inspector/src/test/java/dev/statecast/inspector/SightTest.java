package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.inspector.Visit.through;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.inspector.Farm.Hen;
import dev.statecast.internal.state.Remote;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Why a connection does not see an actor. */
class SightTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final World client = network.client(0);
  private final Visit visit = new Visit(network, server);
  private final Hen hen = new Hen();
  private Connection viewer;

  @BeforeEach
  void spawn() {
    server.spawn(hen);
    network.settle();
    viewer = network.connectionTo(client);
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void aSearchListsTheUnseenLastAndTheWholeListLeavesThemOut() {
    Hen later = new Hen();
    server.spawn(later);
    server.move(hen, server.channel("coop"));

    ActorTable table = visit.ask("view=actors&search=Hen" + through(viewer)).actors();

    assertThat(table.found().rows().stream().map(row -> (int) row.netId()))
        .containsExactly(server.netId(later), server.netId(hen))
        .inOrder();
    assertThat(table.unseen()).isEqualTo(1);
    assertThat(table.classes()).containsExactly(new ActorTable.Count("Hen", 1));
    assertThat(visit.ask("view=actors" + through(viewer)).actors().found().total()).isEqualTo(1);
  }

  @Test
  void channels() {
    assertThat(why(hen)).isEmpty();

    server.move(hen, server.channel("coop"));
    server.channel("yard").add(hen);
    assertThat(why(hen)).containsExactly("channel coop", "channel yard");

    server.channel("coop").close();
    server.channel("yard").close();
    assertThat(why(hen)).containsExactly("channel");
  }

  @Test
  void distance() {
    Grid field = server.grid("field", 10);
    field.place(hen, 95, 5);
    server.grid("cellar", 10).view(viewer, 95, 5, 20);
    assertThat(why(hen)).containsExactly("grid field");

    field.view(viewer, 0, 0, 0);
    assertThat(why(hen)).containsExactly("distance field (9, 0)");

    field.view(viewer, 90, 0, 20);
    assertThat(why(hen)).isEmpty();
  }

  @Test
  void aFilterIsNamedWithoutBeingAsked() {
    List<Object> asked = new ArrayList<>();
    viewer.setFilter(actor -> !asked.add(actor));

    assertThat(why(hen)).containsExactly("filter");
    assertThat(asked).hasSize(1);
  }

  @Test
  void aFilterThatAnotherServerHasIsMissedHere() {
    ((Remote) viewer).requireFilter(true);
    List<String> warnings = new ArrayList<>();
    server.onWarning(warnings::add);

    assertThat(reasons(visit, viewer, server.netId(hen)).get(0).text()).contains("another server");
  }

  @Test
  void theConditionOfAClassOrOfTheHoldingProperty() {
    Farm.Deed deed = new Farm.Deed();
    Farm.Coop coop = new Farm.Coop();
    coop.prize = new Hen();
    server.spawn(deed);
    server.spawn(coop);
    network.settle();
    assertThat(why(deed)).containsExactly("condition");
    assertThat(why(coop.prize)).containsExactly("condition");

    server.setOwner(deed, viewer);
    server.setOwner(coop, viewer);
    assertThat(why(deed)).isEmpty();
    assertThat(why(coop.prize)).isEmpty();
  }

  @Test
  void secrecyFromALoad() {
    String json = server.toJson(hen).replaceFirst("\"class\"", "\"hidden\": \"SERVER_ONLY\", $0");
    server.despawn(hen);
    Object loaded = assertDoesNotThrow(() -> server.loadJson(json)).roots().get(0);
    assertThat(why(loaded)).containsExactly("secrecy");

    server.reveal(loaded);
    assertThat(why(loaded)).isEmpty();
  }

  @Test
  void aChildIsGivenTheReasonOfTheAncestorThatHidesIt() {
    Hen chick = new Hen();
    Hen egg = new Hen();
    List.of(chick, egg).forEach(server::spawn);
    server.setParent(chick, hen);
    server.setParent(egg, chick);

    viewer.setFilter(actor -> actor != chick);
    assertThat(why(chick)).containsExactly("filter");
    assertThat(why(egg)).containsExactly("parent #" + server.netId(chick), "filter").inOrder();

    server.move(hen, server.channel("coop"));
    assertThat(why(egg)).containsExactly("parent #" + server.netId(hen), "channel coop").inOrder();
  }

  @Test
  void aBudgetIsToldFromAFilterInTheSameChannel() {
    viewer.setBudget(2_000);
    viewer.setFilter(actor -> actor != hen);
    List<Hen> flock = Stream.generate(Hen::new).limit(100).toList();
    flock.forEach(each -> each.name = "n".repeat(200));
    flock.forEach(server::spawn);
    visit.play(() -> {});

    assertThat(why(flock.get(99))).containsExactly("budget");
    assertThat(why(hen)).containsExactly("filter");
  }

  @Test
  void aSuspendedConnectionWaits() {
    WorldOptions options = WorldOptions.defaults().withResumeGrace(Duration.ofMinutes(1));
    try (TestNetwork resuming = new TestNetwork(GameSchema.get(), options)) {
      World away = resuming.addClient();
      resuming.settle();
      Connection connection = resuming.connectionTo(away);
      resuming.failDialling(away, Duration.ofMinutes(1));
      resuming.cut(away);
      resuming.tick();
      int netId = resuming.server().spawn(new Hen());

      assertThat(reasons(new Visit(resuming, resuming.server()), connection, netId))
          .containsExactly(new Sight.Reason("waiting", "The connection is suspended"));
    }
  }

  @Test
  void aClientsServerIsNotSentWhatCameFromItOrWhatItDoesNotAccept() {
    Visit atClient = new Visit(network, client);
    Connection toServer = client.connections().get(0);
    client.onWarning(warning -> {});
    int own = client.spawn(new Hen());

    assertThat(reasons(atClient, toServer, own).get(0).kind()).isEqualTo("accept");
    assertThat(reasons(atClient, toServer, server.netId(hen)).get(0).kind()).isEqualTo("source");
  }

  @Test
  void aMatchSendsNoActors() {
    World host = network.addWorld("the host", GameSchema.get(), WorldOptions.defaults());
    World guest = network.addWorld("the guest", GameSchema.get(), WorldOptions.defaults());
    MatchOptions options = MatchOptions.of(60).withSecretsShared();
    Match.host(host, options);
    int netId = host.spawn(new Hen());
    Match.join(guest, network.link(guest, host));
    Visit atHost = new Visit(network, host);
    atHost.play(() -> {});

    assertThat(reasons(atHost, host.connections().get(0), netId).get(0).kind()).isEqualTo("match");
  }

  /** Each reason's kind and subject. The client must hold the actor just if there is none. */
  private List<String> why(Object actor) {
    int netId = server.netId(actor);
    List<Sight.Reason> reasons = reasons(visit, viewer, netId);
    assertThat(client.find(netId, Object.class) != null).isEqualTo(reasons.isEmpty());
    return reasons.stream().map(each -> (each.kind() + " " + each.subject()).strip()).toList();
  }

  private static List<Sight.Reason> reasons(Visit page, Connection connection, int netId) {
    Answer answer = page.ask("view=actors&search=" + netId + through(connection));
    return answer.actors().found().rows().get(0).reasons();
  }
}
