package dev.statecast.tests.interest;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.Channel;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ChannelsTest extends TwoClients {
  @Test
  void areListedByTypeAndMetadata() {
    Channel forest = server.createChannel("forest", "zone", Map.of("pvp", "no"));
    Channel arena = server.createChannel("arena", "zone", Map.of("pvp", "yes", "size", "2"));
    Channel red = server.channel("red");

    assertThat(server.channels()).containsExactly(server.global(), forest, arena, red).inOrder();
    assertThat(server.channels("zone")).containsExactly(forest, arena);
    assertThat(server.channels("zone", Map.of("pvp", "yes"))).containsExactly(arena);
    arena.setMetadata("pvp", null);
    assertThat(server.channels("zone", Map.of("pvp", "yes"))).isEmpty();
  }

  @Test
  void onlySubscribersSeeOne() {
    Channel red = channel("red", toA, 0);
    spawn("flag", red);
    frame();
    assertThat(names(a)).containsExactly("flag");
    assertThat(names(b)).isEmpty();

    red.unsubscribe(toA);
    red.subscribe(toB);
    frame();
    assertThat(names(a)).isEmpty();
    assertThat(names(b)).containsExactly("flag");
    assertThat(red.subscribers()).containsExactly(toB);
  }

  @Test
  void closingOneKeepsItsActorsAndFreesItsName() {
    List<String> log = lifecycle(a);
    Channel red = channel("red", toA, 0);
    InterestUnit flag = spawn("flag", red);
    frame();

    red.close();
    assertThat(server.findChannel("red")).isNull();
    server.channel("red").add(flag);
    frame();

    assertThat(log).containsExactly("flag came", "flag LEFT_VIEW").inOrder();
    assertThat(red.isClosed()).isTrue();
    assertThrows(IllegalStateException.class, () -> red.add(flag));
  }

  @Test
  void oneClosesWithItsOwnerUnlessThatKeepsItsActors() {
    Channel ofA = server.channel("a's room");
    Channel ofB = server.channel("b's room");
    ofA.setOwner(toA);
    ofB.setOwner(toB);
    toB.setKeepsActors(true);

    a.close();
    b.close();
    frame();

    assertThat(server.channels()).containsExactly(server.global(), ofB);
    assertThat(ofB.owner()).isNull();
  }

  @Test
  void misuseIsRefused() {
    Channel red = server.channel("red");
    assertThrows(IllegalArgumentException.class, () -> server.createChannel("red", "", Map.of()));
    assertThrows(IllegalArgumentException.class, () -> server.channel(""));
    assertThrows(IllegalArgumentException.class, () -> red.add(new InterestUnit()));
    assertThrows(IllegalArgumentException.class, () -> red.subscribe(toA, -1));
    assertThrows(IllegalArgumentException.class, () -> red.subscribe(a.connections().get(0)));
    assertThrows(IllegalArgumentException.class, () -> a.spawn(new InterestUnit(), red));
    assertThrows(IllegalStateException.class, server.global()::close);
  }
}
