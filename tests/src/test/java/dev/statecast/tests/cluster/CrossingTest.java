package dev.statecast.tests.cluster;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Connection;
import dev.statecast.DespawnReason;
import dev.statecast.Interpolation;
import dev.statecast.ReplicationException;
import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CrossingTest extends OnThreeServers {
  @Test
  void aServerSeesOnlyWhatIsJustAcrossItsBorder() {
    int near = west.netId(three.spawn(1, -5, 50));
    int far = west.netId(three.spawn(1, -15, 50));
    network.settle();

    assertThat(east.isMine(east.find(near, Rover.class))).isFalse();
    assertThat(east.find(far, Rover.class)).isNull();
    assertThat(three.server(2).find(near, Rover.class)).isNull();
    assertThat(three.cluster(2).serverAt(ThreeServers.land(three.server(2)), -5, 50)).isEqualTo(1);
  }

  @Test
  void aServersCallOnAReplicaReachesItsAuthority() {
    Rover rover = three.spawn(1, -5, 50);
    rover.steps = 9;
    network.settle();
    Rover replica = east.find(west.netId(rover), Rover.class);

    RoverRpc.order(east, replica, 4);
    CompletableFuture<Integer> steps = RoverRpc.askSteps(east, replica);
    network.settle();

    assertThat(rover.orders).containsExactly(4);
    assertThat(rover.callers).containsExactly((Object) null);
    assertThat(steps.getNow(0)).isEqualTo(9);
  }

  @Test
  void anActorCrossesWithAllThatItIs() {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -5, 50);
    Rover pet = three.spawn(1, -5, 50);
    Rover foe = three.spawn(1, -6, 50);
    west.setParent(pet, rover);
    west.setOwner(rover, network.connection(west, client));
    west.channel("guild").add(rover);
    rover.birthmark = 1;
    rover.cargo.add(new Rover.Cargo());
    rover.cargo.get(0).weight = 12;
    network.settle();
    int id = west.netId(rover);
    Rover asReplica = east.find(id, Rover.class);
    rover.birthmark = 2;
    rover.coarse = 0.123;
    rover.gold = 30;
    rover.secret = "the key is under the mat";
    rover.orders.add(7);
    rover.target = foe;
    pet.target = rover;
    List<byte[]> heard = network.record(client);
    List<Object> handedOver = new ArrayList<>();
    east.onHandOver(Object.class, handedOver::add);

    ThreeServers.walk(west, rover, 2, 50);
    network.settle();

    assertThat(three.authoritiesOf(id)).containsExactly(3);
    Rover arrived = east.find(id, Rover.class);
    assertThat(arrived).isSameInstanceAs(asReplica);
    assertThat(List.of(arrived.birthmark, arrived.gold, arrived.cargo.get(0).weight))
        .isEqualTo(List.of(2, 30, 12));
    assertThat(arrived.coarse).isEqualTo(0.123);
    assertThat(arrived.secret).isEqualTo("the key is under the mat");
    assertThat(arrived.orders).containsExactly(7);
    assertThat(arrived.target).isSameInstanceAs(east.find(west.netId(foe), Rover.class));
    Rover arrivedPet = east.find(west.netId(pet), Rover.class);
    assertThat(arrivedPet.target).isSameInstanceAs(arrived);
    assertThat(east.children(arrived)).containsExactly(arrivedPet, arrived.cargo.get(0));
    assertThat(handedOver).containsExactly(arrived, arrivedPet, arrived.cargo.get(0));
    assertThat(east.owner(arrivedPet)).isEqualTo(network.connection(east, client));
    assertThat(east.channel("guild").contains(arrived)).isTrue();
    assertThat(west.find(id, Rover.class)).isSameInstanceAs(rover);
    assertThat(client.isOwned(client.find(id, Rover.class))).isTrue();
    assertThat(client.find(id, Rover.class).birthmark).isEqualTo(1);
    heard.forEach(
        message ->
            assertThat(new String(message, StandardCharsets.ISO_8859_1)).doesNotContain("the mat"));
  }

  @Test
  void walkingAlongTheBorderDoesNotBounce() {
    Rover rover = three.spawn(1, -0.5, 20);
    int id = west.netId(rover);
    for (int step = 0; step < 200; step++) {
      ThreeServers.walk(west, rover, step % 2 == 0 ? 0.9 : -0.9, 21 + step % 8);
      three.run(20);
      assertThat(three.authoritiesOf(id)).containsExactly(1);
    }
  }

  @Test
  void walkingAlongTheBorderFromCellToCellDoesNotBounce() {
    Rover rover = three.spawn(1, -0.5, 20);
    int id = west.netId(rover);
    for (int step = 0; step < 200; step++) {
      ThreeServers.walk(west, rover, step % 2 == 0 ? 0.9 : -0.9, 20 + step * 0.7);
      three.run(20);
      assertThat(three.authoritiesOf(id)).containsExactly(1);
    }
  }

  @Test
  void anOfferWithNoAnswerLeavesTheActorRunningWhereItWas() {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -5, 50);
    int id = west.netId(rover);
    network.stall(east);

    ThreeServers.walk(west, rover, 5, 50);
    three.run(3000);
    rover.steps = 5;
    three.run(20);

    assertThat(three.authoritiesOf(id)).containsExactly(1);
    assertThat(client.find(id, Rover.class).steps).isEqualTo(5);
    network.resume(east);
    three.run(500);
    assertThat(three.authoritiesOf(id)).containsExactly(3);
  }

  @Test
  void aPayloadThatIsLostWithItsLinkIsSentAgain() {
    int id = stopHalfWay();

    network.cut(west, east);
    network.resume(east);
    three.run(2000);

    assertThat(three.authoritiesOf(id)).containsExactly(3);
    assertThat(east.find(id, Rover.class).secret).isEqualTo("kept");
  }

  @Test
  void aPayloadWhoseTakerDiesIsTakenBack() {
    int id = stopHalfWay();
    List<String> cameBack = new ArrayList<>();
    west.onHandOver(Rover.class, rover -> cameBack.add(rover.secret + " " + west.isMine(rover)));

    three.kill(3);
    three.run(1000);
    World next = three.replace(3);
    three.run(1000);

    assertThat(cameBack).containsExactly("kept true", "kept false").inOrder();
    assertThat(next.find(id, Rover.class).secret).isEqualTo("kept");
  }

  @Test
  void anActorThatCannotBeMadeThereComesBack() {
    Rover rover = three.spawn(1, -50, 50);
    int id = west.netId(rover);
    east.factory(Rover.Cargo.class, () -> null);
    rover.cargo.add(new Rover.Cargo());

    ThreeServers.walk(west, rover, 50, 50);
    ReplicationException failure = assertThrows(ReplicationException.class, () -> three.run(500));
    three.run(500);

    assertThat(failure).hasMessageThat().contains("its factory returned null");
    assertThat(three.authoritiesOf(id)).containsExactly(1);
    assertThat(west.find(id, Rover.class).cargo).hasSize(1);
    west.despawn(west.find(id, Rover.class));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aWatcherKeepsItsReplicaWhicheverFrameComesFirst(boolean oldFirst) {
    World client = three.addClient(2, 80);
    Rover rover = three.spawn(1, -5, 50);
    int id = west.netId(rover);
    network.settle();
    Rover replica = client.find(id, Rover.class);
    List<String> seen = new ArrayList<>();
    client.onUpdate(Rover.class, each -> seen.add("steps " + each.steps));
    client.onDespawn(Rover.class, each -> seen.add("despawn"));
    Connection slow = three.holdBack(oldFirst ? 3 : 1, client);

    rover.steps = 1;
    RoverRpc.report(west, rover, 1);
    ThreeServers.walk(west, rover, 5, 50);
    three.run(200);
    Rover arrived = east.find(id, Rover.class);
    arrived.steps = 2;
    RoverRpc.report(east, arrived, 2);
    three.run(3000);
    assertThat(replica.steps).isEqualTo(oldFirst ? 1 : 2);
    slow.setBudget(0);
    network.settle();

    assertThat(client.find(id, Rover.class)).isSameInstanceAs(replica);
    assertThat(seen).isInStrictOrder();
    assertThat(seen).doesNotContain("despawn");
    assertThat(replica.steps).isEqualTo(2);
    assertThat(replica.reports).containsExactly(1, 2).inOrder();
  }

  @Test
  void aWatcherKeepsItsReplicaThroughAServerThatNeverSentIt() {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -5, 5);
    int id = west.netId(rover);
    network.settle();
    Rover replica = client.find(id, Rover.class);
    Connection middle = three.holdBack(2, client);
    Connection last = three.holdBack(3, client);

    ThreeServers.walk(west, rover, 5, -5);
    three.run(200);
    ThreeServers.walk(three.server(2), three.server(2).find(id, Rover.class), 5, 5);
    three.run(200);
    middle.setBudget(0);
    three.run(200);
    last.setBudget(0);
    network.settle();

    assertThat(three.authoritiesOf(id)).containsExactly(3);
    assertThat(client.find(id, Rover.class)).isSameInstanceAs(replica);
  }

  @Test
  void aChildThatIsSetLoosePastTheBorderCrossesByItself() {
    Rover rover = three.spawn(1, -5, 50);
    Rover pet = three.spawn(1, -5, 50);
    int id = west.netId(pet);
    west.setParent(pet, rover);

    ThreeServers.walk(west, rover, 5, 50);
    west.setParent(pet, null);
    three.run(1500);

    assertThat(three.authoritiesOf(id)).containsExactly(3);
  }

  @Test
  void aComponentThatChangesHandsAsItsHolderCrossesGoesWithItsNewOne() {
    Rover leaves = three.spawn(1, -5, 50);
    Rover stays = three.spawn(1, -5, 50);
    leaves.cargo.add(new Rover.Cargo());
    stays.cargo.add(new Rover.Cargo());
    network.settle();
    int given = west.netId(leaves.cargo.get(0));
    int taken = west.netId(stays.cargo.get(0));
    ThreeServers.walk(west, leaves, 5, 50);
    network.tick();

    stays.cargo.set(0, leaves.cargo.set(0, stays.cargo.get(0)));
    network.settle();

    assertThat(three.authoritiesOf(given)).containsExactly(1);
    assertThat(east.find(west.netId(leaves), Rover.class).cargo)
        .containsExactly(east.find(taken, Rover.Cargo.class));
    assertThat(three.authoritiesOf(taken)).containsExactly(3);
  }

  @Test
  void aNetIdThatIsFreedAbroadIsFreeAtHomeAndNoSooner() {
    int id = west.netId(three.spawn(1, 50, 50));
    network.settle();
    long room = Internals.engine(west).netIds.room();

    east.despawn(east.find(id, Rover.class));
    network.settle();

    assertThat(Internals.engine(west).netIds.room()).isEqualTo(room + 1);
  }

  @Test
  void aDormantActorCrossesAndSleepsOn() {
    World client = three.addClient(1, 80);
    Rover rover = three.spawn(1, -5, 50);
    int id = west.netId(rover);
    west.setDormant(rover, true);
    network.settle();

    ThreeServers.walk(west, rover, 5, 50);
    network.settle();

    assertThat(east.isDormant(east.find(id, Rover.class))).isTrue();
    assertThat(client.find(id, Rover.class).x).isEqualTo(5);
  }

  @Test
  void aPoolGetsBackWhatItGaveForAFamilyThatCannotBeMade() {
    List<Rover.Cargo> pool = new ArrayList<>(List.of(new Rover.Cargo()));
    east.factory(Rover.Cargo.class, () -> pool.isEmpty() ? null : pool.remove(0), pool::add);
    Rover rover = three.spawn(1, -50, 50);
    int id = west.netId(rover);
    rover.cargo.addAll(List.of(new Rover.Cargo(), new Rover.Cargo()));

    ThreeServers.walk(west, rover, 50, 50);
    assertThrows(ReplicationException.class, () -> three.run(500));
    three.run(500);
    west.despawn(west.find(id, Rover.class));
    network.settle();

    assertThat(pool).hasSize(1);
  }

  @Test
  void anActorThatCrossesOutOfSightLeavesTheView() {
    World client = three.addClient(1, 20);
    Rover rover = three.spawn(1, -5, 5);
    network.settle();
    List<DespawnReason> reasons = new ArrayList<>();
    client.onDespawn(Rover.class, (gone, reason) -> reasons.add(reason));
    west.onDespawn(Rover.class, (gone, reason) -> reasons.add(reason));

    ThreeServers.walk(west, rover, 500, 500);
    network.settle();

    assertThat(reasons).containsExactly(DespawnReason.LEFT_VIEW, DespawnReason.LEFT_VIEW);
  }

  @Test
  void aStrangerCannotCallThroughTheServerThatAnActorHasLeft() {
    World stranger = three.addClient(1, 80);
    Rover rover = three.spawn(1, -5, 50);
    int id = west.netId(rover);
    network.settle();
    network.stall(stranger);
    ThreeServers.walk(west, rover, 5, 50);
    three.run(200);

    RoverRpc.order(stranger, stranger.find(id, Rover.class), 1);
    CompletableFuture<Integer> steps = RoverRpc.askSteps(stranger, stranger.find(id, Rover.class));
    east.find(id, Rover.class).steps = 3;
    three.run(200);
    network.resume(stranger);
    network.settle();

    assertThat(east.find(id, Rover.class).orders).isEmpty();
    assertThat(network.connection(east, stranger).refusedCalls()).isEqualTo(1);
    assertThat(steps.getNow(0)).isEqualTo(3);
  }

  @Test
  void motionIsDrawnSmoothlyAcrossServersWhoseClocksDiffer() {
    three.run(5000);
    three.kill(3);
    World late = three.replace(3);
    World client = three.addClient(1, 80);
    three.run(2000);
    Interpolation.Track<Rover> drawn =
        client.interpolate(Rover.class, Duration.ofMillis(60)).linear(rover -> rover.x);
    int id = west.netId(three.spawn(1, -10, 50));
    List<Double> xs = new ArrayList<>();

    for (int frame = 0; frame < 200; frame++) {
      for (World server : List.of(west, late)) {
        Rover rover = server.find(id, Rover.class);
        if (rover != null && server.isMine(rover)) {
          ThreeServers.walk(server, rover, rover.x + 0.1, 50);
        }
      }
      three.run(10);
      xs.add(drawn.get(client.find(id, Rover.class)));
    }

    assertThat(three.authoritiesOf(id)).containsExactly(3);
    for (int frame = 20; frame < xs.size(); frame++) {
      assertThat(xs.get(frame) - xs.get(frame - 1)).isWithin(0.06).of(0.1);
    }
  }

  /** Returns the NetId of an actor that west has sent, and east has not read. */
  private int stopHalfWay() {
    Rover rover = three.spawn(1, -5, 50);
    int id = west.netId(rover);
    rover.secret = "kept";
    network.settle();
    ThreeServers.walk(west, rover, 5, 50);
    network.tick();
    network.stall(east);
    three.run(100);
    assertThat(three.authoritiesOf(id)).isEmpty();
    return id;
  }
}
