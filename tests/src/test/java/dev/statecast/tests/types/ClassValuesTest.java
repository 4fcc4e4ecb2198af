package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.google.protobuf.CodedOutputStream;
import dev.statecast.ChangeTracker;
import dev.statecast.ReplicaSet;
import dev.statecast.ReplicationException;
import dev.statecast.SaveException;
import dev.statecast.SaveJson;
import dev.statecast.World;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.annotations.ReplicatedEvent;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.ReplicatedStruct;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.testkit.TestNetwork;
import dev.statecast.tests.GameChannelData;
import dev.statecast.tests.GameSchema;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Values of type {@code Class}. */
class ClassValuesTest {
  interface Fiery {}

  @Replicated
  abstract static class Hex {}

  static class Rot extends Hex {}

  private static final class Scorch extends Hex implements Fiery {}

  @ReplicatedAsParent
  static class ScriptedRot extends Rot implements Fiery {}

  record Chance(Class<? extends Hex> hex, int percent) {}

  @ReplicatedStruct
  static class Ward {
    Class<? extends Fiery> against;
  }

  @ReplicatedEvent
  record Hexed(Class<? extends Hex> hex) {}

  @Replicated
  @SuppressWarnings("rawtypes") // As older games write it.
  static class Witch {
    @ReplicatedProperty final Class<? extends Hex> birthright;
    @ReplicatedProperty Class<? extends Hex> casts;
    @ReplicatedProperty final Set<Class> immunities = new HashSet<>();
    @ReplicatedProperty Map<Class<? extends Hex>, List<Chance>> loot = new HashMap<>();
    @ReplicatedProperty Class<?>[] known = {};
    @ReplicatedProperty Optional<Class<? extends Fiery>> fears = Optional.empty();
    @ReplicatedProperty final Ward ward = new Ward();

    Witch(Class<? extends Hex> birthright) {
      this.birthright = birthright;
    }

    @Rpc(To.OBSERVERS)
    void learn(Class<? extends Hex> hex) {
      known = new Class<?>[] {hex};
    }

    List<Object> values() {
      return List.of(birthright, casts, immunities, loot, List.of(known), fears, ward.against);
    }

    class Familiar extends Hex {
      Witch witch() {
        return Witch.this;
      }
    }
  }

  @Replicated
  static class Cauldron {
    @ReplicatedProperty Class<? extends Hex> brews = Scorch.class;
  }

  private final TestNetwork net = new TestNetwork(GameSchema.get(), 1);
  private final World server = net.server();
  private final World client = net.client(0);
  private final Witch witch = new Witch(Rot.class);

  ClassValuesTest() {
    witch.casts = Scorch.class;
    witch.immunities.addAll(List.of(Hex.class, Witch.class));
    witch.loot.put(Rot.class, List.of(new Chance(Scorch.class, 5), new Chance(null, 95)));
    witch.known = new Class<?>[] {Rot.class, Witch.Familiar.class};
    witch.fears = Optional.of(Scorch.class);
    witch.ward.against = Scorch.class;
  }

  @AfterEach
  void close() {
    net.close();
  }

  private Witch replica() {
    net.settle();
    return client.all(Witch.class).get(0);
  }

  @Test
  void theyArriveAndChangeAtAnyDepth() {
    server.spawn(witch);
    assertThat(replica().values()).isEqualTo(witch.values());
    witch.casts = Rot.class;
    witch.immunities.remove(Hex.class);
    witch.loot.put(Scorch.class, List.of());
    assertThat(replica().values()).isEqualTo(witch.values());
    witch.casts = null;
    assertThat(replica().casts).isNull();
  }

  @Test
  void theyAreSavedAndReadInJson() throws IOException {
    server.spawn(witch);
    ByteArrayOutputStream save = new ByteArrayOutputStream();
    server.save(witch, save);
    StringBuilder printed = new StringBuilder();
    SaveJson.print(new ByteArrayInputStream(save.toByteArray()), printed);
    String json = server.toJson(witch);
    assertThat(json).contains("\"casts\": \"Scorch\"");
    assertThat(printed.toString()).isEqualTo(json);
    assertThat(server.load(new ByteArrayInputStream(save.toByteArray())).root(Witch.class).values())
        .isEqualTo(witch.values());
    assertThat(server.loadJson(json).root(Witch.class).values()).isEqualTo(witch.values());
  }

  @Test
  void jsonNamesNothingOutsideTheSchemaOrTheBound() {
    for (String name : List.of("Witch", "java.lang.Runtime")) {
      String json = "{\"actors\": [{\"class\": \"Witch\", \"properties\": {\"casts\": \"%s\"}}]}";
      assertThat(assertThrows(SaveException.class, () -> server.loadJson(json.formatted(name))))
          .hasMessageThat()
          .contains("the choices are [Familiar, Hex, Rot, Scorch]");
    }
  }

  @Test
  void eventsAndRpcsCarryThem() {
    List<Object> heard = new ArrayList<>();
    client.on(Hexed.class, (from, event) -> heard.add(event.hex()));
    server.spawn(witch);
    net.settle();
    server.sendToAll(new Hexed(Scorch.class));
    WitchRpc.learn(server, witch, Hex.class);
    assertThat(replica().known).asList().containsExactly(Hex.class);
    assertThat(heard).containsExactly(Scorch.class);
  }

  @Test
  void aClassThatTravelsAsItsParentDoesSoAsAValue() {
    witch.casts = ScriptedRot.class;
    server.spawn(witch);
    assertThat(replica().casts).isEqualTo(Rot.class);
  }

  @Test
  void oneThatCannotTravelIsAnError() {
    List<ReplicationException> errors = new ArrayList<>();
    try (World world = new World(GameSchema.get())) {
      world.onError((connection, error) -> errors.add(error));
      witch.casts = new Rot() {}.getClass();
      witch.immunities.add(String.class);
      witch.ward.against = ScriptedRot.class;
      world.spawn(witch);
      world.tick();
    }
    assertThat(errors).hasSize(3);
    assertThat(errors.toString()).contains("java.lang.String is not in GameSchema");
    assertThat(errors.toString()).contains("Rot is not one of the schema's subtypes of");
  }

  @Test
  void anUnchangedOneMakesNoGarbage() {
    try (World world = new World(GameSchema.get())) {
      for (int i = 0; i < 100; i++) {
        world.spawn(new Cauldron());
      }
      for (int i = 0; i < 100; i++) {
        world.tick();
      }
      assertThat(Allocations.of(world::tick)).isLessThan(100L);
    }
  }

  @Test
  void aTrackersMessageCarriesThemAndAnOuterInstance() {
    ChangeTracker<GameChannelData> tracker = new ChangeTracker<>(GameChannelData::new);
    ReplicaSet replicas = new ReplicaSet(GameSchema.get());
    List<GameChannelData> messages = new ArrayList<>();
    tracker.addRecipient(messages::add);
    int netId = tracker.track(witch);
    tracker.track(witch.new Familiar());
    tracker.tick();
    messages.forEach(replicas::apply);
    assertThat(messages.get(0).getWitchStates().get(netId).getCasts()).isEqualTo(Scorch.class);
    assertThat(replicas.all(Witch.Familiar.class).get(0).witch().values())
        .isEqualTo(witch.values());
  }

  @Test
  void aNumberOutsideTheBoundIsSkipped() throws IOException {
    ChangeTracker<GameChannelData> tracker = new ChangeTracker<>(GameChannelData::new);
    ReplicaSet replicas = new ReplicaSet(GameSchema.get());
    List<String> warnings = new ArrayList<>();
    replicas.onWarning(warnings::add);
    int netId = tracker.track(witch);
    // Field 2, casts, as a varint: the number of Witch itself, which is no Hex.
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    CodedOutputStream out = CodedOutputStream.newInstance(bytes);
    out.writeUInt32(2, GameSchema.get().classes().indexOf(Witch.class) + 1);
    out.flush();
    List<GameChannelData> messages = new ArrayList<>();
    tracker.addRecipient(messages::add);
    tracker.tick();
    messages.get(0).getWitchStates().get(netId).mergeFrom(bytes.toByteArray());
    replicas.apply(messages.get(0));
    assertThat(replicas.find(netId, Witch.class).casts).isNull();
    assertThat(warnings.toString()).contains("Witch.casts");
  }
}
