package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.annotations.Adapter;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game's records, adapters and setters may refuse the null of an actor that is away. */
public class AbsentActorsTest extends ServerAndClient {
  record Band(
      String name, List<Minstrel> members, Set<Minstrel> fans, Map<String, Minstrel> parts) {
    Band {
      members = List.copyOf(members);
      fans = Set.copyOf(fans);
      parts = Map.copyOf(parts);
    }

    static Band of(String name, Minstrel first, Minstrel second) {
      return new Band(
          name,
          List.of(first, second),
          Set.of(first, second),
          Map.of("lute", first, "drum", second));
    }
  }

  record Solo(Minstrel player) {
    Solo {
      Objects.requireNonNull(player);
    }
  }

  @ReplicatedEvent
  record Programme(List<Solo> solos) {
    Programme {
      solos = List.copyOf(solos);
    }
  }

  @ReplicatedEvent
  record Encore(Minstrel player) {
    Encore {
      Objects.requireNonNull(player);
    }
  }

  record Duet(Minstrel partner, int bars) implements Comparable<Duet> {
    @Override
    public int compareTo(Duet other) {
      return Integer.compare(partner.age, other.partner.age);
    }
  }

  /** Another library's list, which refuses null. */
  public static final class Lineup {
    final List<Minstrel> all;

    Lineup(List<Minstrel> all) {
      this.all = List.copyOf(all);
    }
  }

  public static final class LineupAdapter implements Adapter<Lineup, List<Minstrel>> {
    @Override
    public List<Minstrel> toWire(Lineup value, List<Minstrel> reuse) {
      return value.all;
    }

    @Override
    public Lineup fromWire(List<Minstrel> wire, Lineup reuse) {
      return new Lineup(wire);
    }
  }

  @Replicated
  public static class Minstrel {
    @ReplicatedProperty int age;
    @ReplicatedProperty Band band;
    @ReplicatedProperty Solo solo;
    @ReplicatedProperty Programme programme;
    @ReplicatedProperty Lineup lineup;
    @ReplicatedProperty final Map<Duet, String> songs = new LinkedHashMap<>();

    @ReplicatedProperty final SortedSet<Duet> byAge = new TreeSet<>();

    final List<Object> heard = new ArrayList<>();
    private List<Minstrel> pupils = List.of();

    @ReplicatedProperty
    List<Minstrel> getPupils() {
      return pupils;
    }

    void setPupils(List<Minstrel> value) {
      pupils = List.copyOf(value);
    }

    @Rpc(value = To.AUTHORITY, anyone = true)
    void join(Band offered) {
      heard.add(offered);
    }

    @Rpc(value = To.AUTHORITY, anyone = true)
    int applaud(Solo offered) {
      return offered.player().age;
    }
  }

  private final Minstrel leader = new Minstrel();
  private final Minstrel guest = new Minstrel();

  @BeforeEach
  void spawn() {
    guest.age = 1;
    server.spawn(leader);
    server.spawn(guest);
    network.settle();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void propertiesGoWithoutTheActorUntilItIsBack(boolean despawns) {
    leader.band = Band.of("old", leader, guest);
    leader.solo = new Solo(guest);
    leader.programme = new Programme(List.of(leader.solo, new Solo(leader)));
    leader.lineup = new Lineup(List.of(guest, leader));
    leader.setPupils(List.of(guest, leader));
    leader.byAge.addAll(List.of(new Duet(guest, 1), new Duet(leader, 1)));
    network.settle();
    Minstrel copy = replica(client, leader);

    sendAway(guest, despawns);
    leader.band = Band.of("new", leader, guest);
    network.settle();

    assertThat(copy.band)
        .isEqualTo(new Band("new", List.of(copy), Set.of(copy), Map.of("lute", copy)));
    assertThat(copy.solo).isNull();
    assertThat(copy.programme.solos()).containsExactly(new Solo(copy));
    assertThat(copy.lineup.all).containsExactly(copy);
    assertThat(copy.getPupils()).containsExactly(copy);
    assertThat(copy.byAge).containsExactly(new Duet(copy, 1));
    network.assertConverged();

    bringBack(guest, despawns);
    Minstrel back = replica(client, guest);

    assertThat(copy.band).isEqualTo(Band.of("new", copy, back));
    assertThat(copy.solo).isEqualTo(new Solo(back));
    assertThat(copy.programme.solos()).containsExactly(new Solo(back), new Solo(copy)).inOrder();
    assertThat(copy.lineup.all).containsExactly(back, copy).inOrder();
    assertThat(copy.getPupils()).containsExactly(back, copy).inOrder();
    assertThat(copy.byAge).hasSize(2);
    network.assertConverged();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aMapShowsNoValueUnderAKeyThatIsAmbiguous(boolean despawns) {
    Minstrel other = new Minstrel();
    server.spawn(other);
    leader.songs.put(new Duet(guest, 1), "with the guest");
    leader.songs.put(new Duet(other, 1), "with the other");
    leader.songs.put(new Duet(null, 2), "alone");
    leader.songs.put(new Duet(guest, 2), "long");
    leader.songs.put(new Duet(guest, 3), "longest");
    sendAway(guest, despawns);
    sendAway(other, despawns);
    network.settle();

    Map<Duet, String> songs = replica(client, leader).songs;
    assertThat(songs).containsExactly(new Duet(null, 2), "alone", new Duet(null, 3), "longest");
    assertThat(bytesOfNextTick()).isEqualTo(0);
    network.assertConverged();

    bringBack(guest, despawns);
    bringBack(other, despawns);

    assertThat(List.copyOf(songs.values())).isEqualTo(List.copyOf(leader.songs.values()));
  }

  @Test
  void aClientsCallsMayNameAnActorThatHasJustDespawned() {
    List<Object> events = new ArrayList<>();
    server.on(Programme.class, (from, event) -> events.add(event));
    server.on(Encore.class, (from, event) -> events.add(event));
    Minstrel copy = replica(client, leader);
    Minstrel doomed = replica(client, guest);

    server.despawn(guest);
    client.sendToServer(new Programme(List.of(new Solo(doomed), new Solo(copy))));
    client.sendToServer(new Encore(doomed));
    MinstrelRpc.join(client, copy, Band.of("late", copy, doomed));
    CompletableFuture<Integer> applause = MinstrelRpc.applaud(client, copy, new Solo(doomed));
    network.settle();

    assertThat(events).containsExactly(new Programme(List.of(new Solo(leader))));
    assertThat(leader.heard)
        .containsExactly(new Band("late", List.of(leader), Set.of(leader), Map.of("lute", leader)));
    assertThat(applause.isCompletedExceptionally()).isTrue();
    assertThat(network.connectionTo(client).closeReason()).isNull();
    assertThat(network.connectionTo(client).droppedCalls()).isEqualTo(2);
  }

  private void sendAway(Minstrel actor, boolean despawns) {
    if (despawns) {
      server.despawn(actor);
    } else {
      server.move(actor, server.channel("far"));
    }
  }

  private void bringBack(Minstrel actor, boolean despawns) {
    if (despawns) {
      server.spawn(actor);
    } else {
      server.move(actor, server.global());
    }
    network.settle();
  }
}
