package dev.statecast.tests.calls;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.Channel;
import dev.statecast.Connection;
import dev.statecast.Limits;
import dev.statecast.World;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Calls come in their order and after the state of their tick, also on a slow link. */
class DeliveryOrderTest extends Party {
  DeliveryOrderTest() {
    super(Limits.defaults().withMaxQueuedBytes(1).withMaxQueuedCallBytes(1000));
  }

  @Test
  void eventsAndCallsOfAllKindsKeepTheirOrder() {
    List<String> heard = owned.heard;
    owner.on(Caller.Note.class, (from, note) -> heard.add(note.text()));
    owner.on(Caller.Blip.class, (from, blip) -> heard.add("blip " + blip.count()));
    CallerRpc.shout(server, hero, "1");
    server.send(to(owner), note("2"));
    CallerRpc.step(server, hero, 3);
    CallerRpc.whisper(server, hero, "4");
    server.send(to(owner), new Caller.Blip(5));
    network.settle();
    assertThat(heard)
        .containsExactly("shout 1 at 0", "2", "step 3", "whisper 4 at 0", "blip 5")
        .inOrder();
  }

  @Test
  void aCallComesAfterTheStateAndTheCallbacksOfItsTick() {
    other.onSpawn(Caller.class, replica -> replica.heard.add("spawned"));
    Channel zone = server.channel("zone");
    Caller born = new Caller();
    int id = server.spawn(born, zone);
    CallerRpc.shout(server, born, "hi");
    born.health = 9;
    zone.subscribe(to(other));
    network.tick();
    assertThat(other.find(id, Caller.class).heard)
        .containsExactly("spawned", "shout hi at 9")
        .inOrder();
  }

  @Test
  void aCallOrAnEventMakesTheChannelsOfItsActorsDue() {
    List<Integer> healths = new ArrayList<>();
    other.on(Caller.Note.class, (from, note) -> healths.add(note.about().health));
    server.global().subscribe(to(other), 5000);
    hero.health = 1;
    network.settle();
    hero.health = 2;
    network.tick();
    assertThat(seen.health).isEqualTo(1);

    CallerRpc.shout(server, hero, "now");
    network.tick();
    assertThat(seen.heard).containsExactly("shout now at 2");
    hero.health = 3;
    server.send(to(other), new Caller.Note("look", hero));
    network.tick();
    assertThat(healths).containsExactly(3);
  }

  @Test
  void theLastCallsOnAnActorArriveBeforeItGoes() {
    for (World client : network.clients()) {
      client.onDespawn(Caller.class, replica -> replica.heard.add("gone"));
      client.on(Caller.Note.class, (from, note) -> note.about().heard.add(note.text()));
    }
    CallerRpc.shout(server, hero, "argh");
    CallerRpc.whisper(server, hero, "you died");
    server.sendToAll(new Caller.Note("obituary", hero));
    server.despawn(hero);
    network.tick();
    assertThat(owned.heard)
        .containsExactly("shout argh at 0", "whisper you died at 0", "obituary", "gone")
        .inOrder();
    assertThat(seen.heard).containsExactly("shout argh at 0", "obituary", "gone").inOrder();
  }

  @Test
  void theLastCallOnAChildArrivesWhenItsParentGoes() {
    Caller pet = new Caller();
    int id = server.spawn(pet);
    server.setParent(pet, hero);
    network.settle();
    Caller replica = other.find(id, Caller.class);
    CallerRpc.shout(server, pet, "yelp");
    server.despawn(hero);
    network.tick();
    assertThat(replica.heard).containsExactly("shout yelp at 0");
  }

  @Test
  void anEventNamesAnActorOutOfSightAsNull() {
    List<Caller.Note> notes = new ArrayList<>();
    other.on(Caller.Note.class, (from, note) -> notes.add(note));
    Caller spy = new Caller();
    server.spawn(spy, server.channel("shadows"));
    server.send(to(other), new Caller.Note("shot", spy));
    network.settle();
    assertThat(notes).containsExactly(note("shot"));
    assertThat(other.all(Caller.class)).containsExactly(seen);
  }

  @Test
  void aFullLinkKeepsReliableCallsAndDropsTheOthers() {
    network.stall(other);
    for (int i = 1; i <= 3; i++) {
      hero.health = i;
      CallerRpc.shout(server, hero, "" + i);
      CallerRpc.step(server, hero, i);
      network.tick();
    }
    server.despawn(hero);
    network.tick();
    network.resume(other);
    network.settle();
    assertThat(seen.heard.stream().map(text -> text.replaceFirst(" at .*", "")))
        .containsExactly("shout 1", "step 1", "shout 2", "shout 3")
        .inOrder();
    assertThat(to(other).droppedCalls()).isEqualTo(2);
    assertThat(owned.heard).hasSize(6);
  }

  @Test
  void aPeerForWhichTooMuchWaitsIsClosedAlone() {
    Connection slow = to(other);
    network.stall(other);
    for (int i = 0; i < 20; i++) {
      CallerRpc.shout(server, hero, "x".repeat(100));
      network.tick();
    }
    assertThat(slow.closeReason()).contains("Limits.maxQueuedCallBytes");
    assertThat(owned.heard).hasSize(20);
  }

  @Test
  void aBudgetDelaysReliableCallsAndLosesNone() {
    to(other).setBudget(200);
    for (int i = 0; i < 20; i++) {
      CallerRpc.shout(server, hero, "" + i);
      network.tick();
    }
    assertThat(seen.heard.size()).isLessThan(20);
    network.settle();
    assertThat(seen.heard)
        .isEqualTo(IntStream.range(0, 20).mapToObj(i -> "shout " + i + " at 0").toList());
  }
}
