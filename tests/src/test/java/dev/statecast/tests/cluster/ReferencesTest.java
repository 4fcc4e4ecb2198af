package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.NetId;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** References to a house that stands too far from the border for the next server to see. */
class ReferencesTest extends OnThreeServers {
  record Guild(String name, List<Rover> members) {
    Guild {
      members = List.copyOf(members);
    }
  }

  record Errand(Rover to, int reward) {}

  @Replicated(name = "ClusterCitizen")
  static class Citizen extends Rover {
    @ReplicatedProperty final Map<Rover, Integer> debts = new LinkedHashMap<>();
    @ReplicatedProperty Map<String, Rover> byName = new ConcurrentHashMap<>();
    @ReplicatedProperty Deque<Rover> route = new ArrayDeque<>();
    @ReplicatedProperty List<Errand> errands = new ArrayList<>();
    @ReplicatedProperty Optional<Rover> refuge = Optional.empty();
    @ReplicatedProperty Guild guild;

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    Rover hideout;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    Rover birthplace;
  }

  private final Rover house = three.spawn(1, -200, 50);
  private final int houseId = west.netId(house);
  private final int id;

  ReferencesTest() {
    Citizen citizen = new Citizen();
    citizen.target = house;
    citizen.debts.put(house, 70);
    citizen.byName.put("home", house);
    citizen.route.add(house);
    citizen.errands.addAll(List.of(new Errand(citizen, 1), new Errand(house, 2)));
    citizen.refuge = Optional.of(house);
    citizen.guild = new Guild("masons", List.of(house, citizen));
    citizen.hideout = house;
    citizen.birthplace = house;
    id = west.spawn(citizen);
    walk(west, id, -50);
  }

  @Test
  void theySurviveTheWayThereAndBack() {
    walk(west, id, 50);
    assertThat(citizen(east).target).isNull();
    assertThat(citizen(east).debts).isEmpty();
    walk(east, id, -50);
    assertRefersToHouse(west);
  }

  @Test
  void aClientThatSeesBothKeepsThem() {
    World client = three.addClient(1, 300);
    walk(west, id, 50);
    World late = three.addClient(3, 300);
    for (World each : List.of(client, late)) {
      Rover itsHouse = each.find(houseId, Rover.class);
      assertThat(citizen(each).target).isSameInstanceAs(itsHouse);
      assertThat(citizen(each).birthplace).isSameInstanceAs(itsHouse);
      assertThat(citizen(each).debts).containsExactly(itsHouse, 70);
    }
  }

  @ParameterizedTest
  @ValueSource(doubles = {-5, 50})
  void theyFillInWhenTheTargetComesIntoSightOrCrosses(double x) {
    walk(west, id, 50);
    walk(west, houseId, x);
    assertRefersToHouse(east);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theySurviveTheTargetsOwnWayThereAndBack(boolean isDormant) {
    west.setDormant(citizen(west), isDormant);
    walk(west, houseId, 200);
    assertThat(citizen(west).hideout).isNull();
    World late = three.addClient(1, 300);
    assertThat(citizen(late).target).isSameInstanceAs(late.find(houseId, Rover.class));
    assertThat(citizen(late).birthplace).isSameInstanceAs(late.find(houseId, Rover.class));
    walk(east, houseId, -200);
    assertRefersToHouse(west);
  }

  @Test
  void theySurviveALostLinkToTheTargetsServer() {
    walk(west, houseId, -5);
    walk(west, id, 50);
    three.part(west, east, 1000);
    three.run(3000);
    assertRefersToHouse(east);
  }

  @Test
  void theGamesChangesAreMergedWithThem() {
    walk(west, id, 50);
    Citizen there = citizen(east);
    there.debts.put(there, 5);
    there.route.add(there);
    there.errands.remove(0);
    there.errands.add(new Errand(null, 3));
    there.guild = new Guild("smiths", there.guild.members());
    there.byName.put("home", there);
    there.target = there;
    walk(east, id, -50);

    Citizen back = citizen(west);
    assertThat(back.debts).containsExactly(house, 70, back, 5).inOrder();
    assertThat(back.route).containsExactly(house, back).inOrder();
    assertThat(back.errands).containsExactly(new Errand(house, 2), new Errand(null, 3)).inOrder();
    assertThat(back.guild).isEqualTo(new Guild("smiths", List.of(house, back)));
    assertThat(back.byName).containsExactly("home", back);
    assertThat(back.target).isSameInstanceAs(back);
  }

  @Test
  void theySurviveALoanOnTheFarServer() {
    World client = three.addClient(3, 80);
    walk(west, id, 50);
    east.handOver(citizen(east), network.connection(east, client));
    three.run(200);
    east.recall(citizen(east));
    three.run(200);
    walk(east, id, -50);
    assertRefersToHouse(west);
  }

  @Test
  void theyOutlastEveryCheckWhileTheTargetLivesOnAThirdServer() {
    walk(west, id, 200);
    ThreeServers.walk(west, house, 200, -200);
    three.run(20_000);
    walk(three.server(2), houseId, -200);
    walk(east, id, -50);
    assertRefersToHouse(west);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theyDoNotPassToTheNextActorWithADeadTargetsNetId(boolean holderComesHome) {
    walk(west, id, 50);
    west.despawn(house);
    if (holderComesHome) {
      walk(east, id, -50);
    }
    three.run(31_000);
    spawnUnder(houseId);
    if (!holderComesHome) {
      walk(east, id, -50);
    }
    three.run(100);

    assertThat(west.find(houseId, Rover.class)).isNotNull();
    assertThat(citizen(west).target).isNull();
    assertThat(citizen(west).debts).isEmpty();
  }

  @Test
  void oneToAClientsActorEndsWithThatClient() {
    west.accept(Rover.class);
    World first = clientWithId(90);
    int avatarId = first.spawn(new Rover());
    three.run(100);
    citizen(west).target = west.find(avatarId, Rover.class);
    walk(west, id, 50);
    three.run(11_000);
    walk(east, id, -50);
    assertThat(west.netId(citizen(west).target)).isEqualTo(avatarId);

    walk(west, id, 50);
    first.close();
    three.run(11_000);
    assertThat(clientWithId(90).spawn(new Rover())).isEqualTo(avatarId);
    walk(east, id, -50);
    assertThat(west.find(avatarId, Rover.class)).isNotNull();
    assertThat(citizen(west).target).isNull();
  }

  /** Runs the west's counter round to a NetId. */
  private void spawnUnder(int netId) {
    Rover.Cargo filler = new Rover.Cargo();
    int before = NetId.counter(netId) == 1 ? netId - 1 + NetId.MAX_COUNTER : netId - 1;
    for (int last = 0; last != before; west.despawn(filler)) {
      filler = new Rover.Cargo();
      last = west.spawn(filler);
    }
    three.spawn(1, -200, 50);
  }

  private World clientWithId(int connectionId) {
    World client =
        network.addWorld(
            "a client", GameSchema.get(), WorldOptions.defaults().withConnectionId(connectionId));
    client.connect(three.addresses().get(1), "token");
    three.run(200);
    return client;
  }

  private void assertRefersToHouse(World world) {
    Citizen citizen = citizen(world);
    Rover home = world.find(houseId, Rover.class);
    assertThat(world.isMine(citizen)).isTrue();
    assertThat(
            List.of(
                citizen.target, citizen.hideout, citizen.birthplace, citizen.refuge.orElseThrow()))
        .containsExactly(home, home, home, home);
    assertThat(citizen.debts).containsExactly(home, 70);
    assertThat(citizen.byName).containsExactly("home", home);
    assertThat(citizen.route).containsExactly(home);
    assertThat(citizen.errands)
        .containsExactly(new Errand(citizen, 1), new Errand(home, 2))
        .inOrder();
    assertThat(citizen.guild).isEqualTo(new Guild("masons", List.of(home, citizen)));
  }

  private Citizen citizen(World world) {
    return world.find(id, Citizen.class);
  }

  private void walk(World from, int netId, double x) {
    ThreeServers.walk(from, from.find(netId, Rover.class), x, 50);
    three.run(500);
  }
}
