package dev.statecast.inspector;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.statecast.inspector.Visit.through;
import static java.util.stream.Collectors.joining;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Grid;
import dev.statecast.NetworkConditions;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.inspector.Farm.Goat;
import dev.statecast.inspector.Farm.Hen;
import dev.statecast.internal.engine.Internals;
import dev.statecast.internal.probe.Gauges;
import dev.statecast.prediction.Match;
import dev.statecast.prediction.MatchOptions;
import dev.statecast.testkit.TestNetwork;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ViewsTest {
  private final TestNetwork network = new TestNetwork(GameSchema.get(), 2);
  private final World server = network.server();
  private final Visit visit = new Visit(network, server);
  private final Goat goat = new Goat();
  private final Hen hen = new Hen();
  private Connection owner;
  private Connection other;

  @BeforeEach
  void spawn() {
    goat.name = "Gruff";
    goat.price = 30;
    goat.weight = 5;
    server.spawn(goat);
    server.spawn(hen);
    network.settle();
    owner = network.connectionTo(network.client(0));
    other = network.connectionTo(network.client(1));
    server.setOwner(goat, owner);
    goat.weight = 6;
    network.settle();
  }

  @AfterEach
  void close() {
    network.close();
  }

  @Test
  void anActorShowsEachLayerAndValue() {
    goat.x = Float.NaN;
    goat.mood = Farm.Mood.CROSS;
    goat.friend = hen;
    goat.brand = new byte[] {1, -1};
    goat.steps.addAll(List.of(Long.MAX_VALUE, 2L));
    goat.haunts.put("barn", new Farm.Spot(3, 4));

    ActorSheet sheet = sheet(visit, "");

    assertThat(sheet.layers().stream().map(ActorSheet.Layer::name))
        .containsExactly("Animal", "Goat")
        .inOrder();
    assertThat(values(sheet))
        .containsAtLeast(
            "x", "NaN",
            "mood", "CROSS",
            "friend", "" + server.netId(hen),
            "brand", "2 bytes 01 ff",
            "steps", "[9223372036854775807, 2]",
            "haunts", "{barn: (column 3, row 4)}",
            "price", "30",
            "cunning", null);
    assertThat(sheet.row().owner().id()).isEqualTo(owner.id());
  }

  @Test
  void aWorldInAMatchShowsItsObjectsValues() {
    World host = network.addWorld("the host", GameSchema.get(), WorldOptions.defaults());
    Match.host(host, MatchOptions.of(60).withSecretsShared());
    Goat kid = new Goat();
    kid.name = "Kid";
    kid.friend = kid;
    host.spawn(kid);

    ActorSheet sheet = new Visit(network, host).ask("view=actors&actor=" + host.netId(kid)).actor();

    assertThat(values(sheet)).containsAtLeast("friend", "" + host.netId(kid), "mood", "CALM");
    assertThat(sheet.row().name()).isEqualTo("Kid");
  }

  @Test
  void aHugeValueIsCutShort() {
    goat.diary = "🐐".repeat(20_000);
    goat.brand = new byte[50_000];
    goat.steps.addAll(Collections.nCopies(50_000, 7L));

    Map<String, String> values = values(sheet(visit, ""));

    assertThat(values.get("diary")).isEqualTo("🐐".repeat(ValueText.MAX_CHARS / 2) + "…");
    assertThat(values.get("brand").length()).isLessThan(ValueText.MAX_CHARS + 20);
    assertThat(values.get("steps")).endsWith("7, … 49667 more]");
  }

  @Test
  void aConnectionIsShownOnlyTheValuesThatItIsSent() {
    assertThat(values(sheet(visit, through(owner)))).containsAtLeast("price", "30", "weight", "6");
    assertThat(values(sheet(visit, through(other)))).containsAtLeast("price", null, "weight", "5");

    other.setFilter(actor -> actor != goat);
    ActorSheet hidden = sheet(visit, through(other));
    assertThat(hidden.row().reasons()).isNotEmpty();
    assertThat(values(hidden)).containsEntry("name", null);
    assertThat(hidden.observers().rows().stream().map(row -> row.who().name()))
        .containsExactly("Gruff");
  }

  @Test
  void gaugesAreReadAfreshAndLeftOutWhereTheyHaveNoValue() {
    Gauges gauges = Internals.engine(server).gauges;
    gauges.add("weight", () -> goat.weight);
    gauges.add("unknown", () -> Double.NaN);
    gauges.addPerConnection("goats", each -> each.equals(owner) ? 1.5 : Double.NaN);
    assertThat(visit.ask("").world().gauges()).containsExactly(new Figure("weight", 6));

    goat.weight = 7;
    Answer answer = visit.ask("view=connections");

    assertThat(Json.write(answer)).contains("\"gauges\":[{\"name\":\"weight\",\"value\":7.0}]");
    assertThat(answer.connections().rows().stream().map(ConnectionTable.Row::gauges))
        .containsExactly(List.of(new Figure("goats", 1.5)), List.of())
        .inOrder();
  }

  @Test
  void aConnectionShowsItsRoundTripWithAndWithoutTheTicks() {
    network.setConditions(NetworkConditions.perfect().withDelay(Duration.ofMillis(30)));
    for (int second = 0; second < 30; second++) {
      visit.measure(() -> {});
    }

    ConnectionTable.Row row = visit.ask("view=connections" + through(owner)).connection();

    assertThat(row.networkRttMillis()).isWithin(1).of(60);
    assertThat(row.rttMillis()).isWithin(1).of(200);
  }

  @Test
  void aClientShowsItsReplicas() {
    ActorSheet sheet = sheet(new Visit(network, network.client(1)), "");

    assertThat(sheet.upstream().id()).isEqualTo(server.connectionId());
    assertThat(values(sheet)).containsAtLeast("name", "Gruff", "price", null, "weight", "5");
  }

  @Test
  void whatAConnectionSeesIsWhatItsWorldHolds() {
    Random random = new Random(4);
    Grid field = server.grid("field", 10);
    List<Hen> hens = Stream.generate(Hen::new).limit(60).toList();
    hens.forEach(each -> server.spawn(each, server.channel("coop")));
    other.setFilter(actor -> ((Farm.Animal) actor).x < 70);
    World client = network.client(1);
    for (int round = 0; round < 50; round++) {
      Hen moved = hens.get(random.nextInt(hens.size()));
      moved.x = random.nextInt(100);
      field.place(moved, moved.x, 0);
      server.setOwner(hens.get(random.nextInt(hens.size())), random.nextBoolean() ? other : null);
      field.view(other, random.nextInt(100), 0, 25);

      List<Long> shown = found(through(other));

      assertThat(shown)
          .containsExactlyElementsIn(
              client.all(Farm.Animal.class).stream()
                  .map(each -> (long) client.netId(each))
                  .toList());
    }
  }

  @Test
  void searchFindsByClassNetIdOrName() {
    long goatId = server.netId(goat);
    long henId = server.netId(hen);
    goat.name = "Henry";

    assertThat(found("&search=Hen")).containsExactly(henId);
    assertThat(found("&search=hen")).containsExactly(goatId, henId);
    assertThat(found("&search=ANIM")).containsExactly(goatId, henId);
    assertThat(found("&search=+" + henId)).containsExactly(henId);
    assertThat(found("&search=nry")).containsExactly(goatId);
    assertThat(found("&search=99999999999999999999")).isEmpty();
  }

  @Test
  void searchTakesEveryFormInWhichAnActorIsPrinted() {
    long id = server.netId(goat);

    for (String printed :
        List.of(
            "#" + id,
            "Goat #" + id,
            "Goat Gruff",
            "Goat, NetId " + id,
            "NetId " + id,
            "Goat with NetId " + id,
            id + "\tGoat\tGruff",
            "Goat.diary",
            "Gruff " + owner.id())) {
      assertWithMessage(printed).that(found("&search=" + printed)).containsExactly(id);
    }
    assertThat(found("&search=#" + id / 10)).isEmpty();
    assertThat(found("&search=Hen #" + id)).isEmpty();
  }

  @Test
  void aNameIsFoundThoughItIsAClasssOrIsCut() {
    goat.name = "Hen";
    assertThat(found("&search=Hen")).hasSize(2);

    goat.name = "g".repeat(500);
    assertThat(found("&search=" + sheet(visit, "").row().name())).hasSize(1);
  }

  @Test
  void aLongListHasItsFirstRowsAndItsTotal() {
    List<Long> ids = new ArrayList<>(found(""));
    Stream.generate(Hen::new).limit(500).forEach(each -> ids.add((long) server.spawn(each)));

    assertThat(found("")).isEqualTo(ids.subList(0, Listing.MAX_ROWS));
    assertThat(visit.ask("view=actors").actors().found().total()).isEqualTo(502);
  }

  @Test
  void channelsAndCellsListTheirActorsAndSubscribers() {
    Channel pen = server.createChannel("pen", "yard", Map.of());
    pen.add(goat);
    pen.subscribe(other, 0);
    server.grid("field", 10).place(hen, 25, -5);

    List<ChannelTable.Row> rows = visit.ask("view=channels").channels().rows();

    assertThat(rows.stream().map(row -> row.name() + " " + row.type() + " " + row.subscribers()))
        .containsExactly("global  2", "pen yard 1", "field (2, -1) cell 0")
        .inOrder();
    String inPen = "&channel=" + rows.get(1).key();
    assertThat(found(inPen)).containsExactly((long) server.netId(goat));
    assertThat(visit.ask("view=connections" + inPen).connections().rows().get(0).who().id())
        .isEqualTo(other.id());
    assertThat(
            visit.ask("view=channels" + through(owner)).channels().rows().stream()
                .map(ChannelTable.Row::name))
        .containsExactly("global", "Actors that it owns");

    pen.close();
    network.settle();
    server.channel("sty");
    assertThat(visit.in("sty")).startsWith(inPen.replace("pen", ""));
    assertThat(visit.ask("view=actors" + inPen).actors()).isNull();
  }

  @Test
  void aClosedConnectionSeesNothing() {
    other.close("bye");

    assertThat(visit.ask("view=actors" + through(other)).actors()).isNull();
  }

  @Test
  void lookingRunsNoneOfTheGamesCode() {
    List<Object> asked = new ArrayList<>();
    other.setFilter(asked::add);
    network.tick();
    int inOneTick = asked.size();

    sheet(visit, through(other));
    sheet(visit, "");

    assertThat(asked).hasSize(3 * inOneTick);
  }

  private ActorSheet sheet(Visit page, String more) {
    return page.ask("view=actors&actor=" + server.netId(goat) + more).actor();
  }

  private List<Long> found(String more) {
    return visit.ask("view=actors" + more).actors().found().rows().stream()
        .map(ActorTable.Row::netId)
        .toList();
  }

  private static Map<String, String> values(ActorSheet sheet) {
    Map<String, String> values = new HashMap<>();
    for (ActorSheet.Layer layer : sheet.layers()) {
      for (ActorSheet.Property property : layer.properties()) {
        List<ValueText.Piece> pieces = property.value();
        values.put(
            property.name(),
            pieces == null ? null : pieces.stream().map(ValueText.Piece::text).collect(joining()));
      }
    }
    return values;
  }
}
