package dev.statecast.benchmarks.contenders;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.benchmarks.proto.ChannelData;
import dev.statecast.benchmarks.proto.CharacterState;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mix;
import dev.statecast.benchmarks.workload.Mode;
import dev.statecast.benchmarks.workload.Rounded.RoundedCharacter;
import dev.statecast.benchmarks.workload.Workload;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A comparison is fair only if each contender gets the same changes and really sends them. */
class ContendersDoTheWorkTest {
  @ParameterizedTest
  @CsvSource({"IDLE, 0, 0", "TYPICAL, 100, 10", "BUSY, 1000, 0"})
  void theBuildersSendExactlyTheChangesOfTheMix(Mix mix, int moved, int hurt) throws IOException {
    Workload workload = new Workload(1_000, mix);
    List<Character> characters = workload.characters();
    Builders builders = new Builders(characters);
    assertThat(nextFrame(builders).getCharacterStatesCount()).isEqualTo(1_000);
    for (int i = 0; i < 5; i++) {
      workload.advance();
      ChannelData frame = nextFrame(builders);
      assertThat(frame.getActorStatesCount()).isEqualTo(moved);
      assertThat(frame.getPawnStatesCount()).isEqualTo(0);
      assertThat(frame.getCharacterStatesCount()).isEqualTo(hurt);
      frame
          .getActorStatesMap()
          .forEach(
              (id, state) -> {
                assertThat(state.getYaw())
                    .isEqualTo(characters.get(id - Builders.FIRST_NET_ID).yaw);
                assertThat(state.hasY() || state.hasTeam()).isFalse();
              });
      frame
          .getCharacterStatesMap()
          .forEach(
              (id, state) ->
                  assertThat(state)
                      .isEqualTo(
                          CharacterState.newBuilder()
                              .setHealth(characters.get(id - Builders.FIRST_NET_ID).health)
                              .build()));
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BUILDERS", "KRYO", "FORY", "STATECAST"})
  void allSixteenPropertiesArriveInTheSameReplica(ContenderKind kind) throws Exception {
    Map<Class<?>, Object> newValues =
        Map.of(
            float.class,
            1f,
            int.class,
            1,
            long.class,
            1L,
            boolean.class,
            true,
            String.class,
            "a",
            Mode.class,
            Mode.FLYING);
    Character character = new Character();
    try (Receiver receiver = kind.receiver(List.of(character))) {
      deliver(receiver);
      Character replica = receiver.replica(0);
      assertThat(Character.class.getFields()).hasLength(16);
      for (Field field : Character.class.getFields()) {
        field.set(character, newValues.get(field.getType()));
        assertThat(field.get(replica)).isNotEqualTo(field.get(character));
        deliver(receiver);
        assertThat(valuesOf(replica)).isEqualTo(valuesOf(character));
      }
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"BUILDERS", "KRYO", "FORY", "STATECAST"})
  void replicasFollowASecondWorkload(ContenderKind kind) throws Exception {
    for (Mix mix : Mix.values()) {
      Workload sent = new Workload(300, mix);
      Workload twin = new Workload(300, mix);
      try (Receiver receiver = kind.receiver(sent.characters())) {
        for (int frame = 0; frame < 4; frame++) {
          sent.advance();
          twin.advance();
          deliver(receiver);
          List<Character> expected = twin.characters();
          for (int i = 0; i < expected.size(); i++) {
            assertThat(valuesOf(receiver.replica(i))).isEqualTo(valuesOf(expected.get(i)));
          }
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource({
    "STATECAST, 1",
    "STATECAST_1_THREAD, 1",
    "STATECAST_INSPECTED, 1",
    "STATECAST_100_PEERS, 100"
  })
  void eachPeerThatDropsItsBytesGetsWhatARealClientGets(ContenderKind kind, int peers) {
    Workload workload = new Workload(300, Mix.TYPICAL);
    try (Contender sender = kind.create(Side.SEND, workload.characters());
        Receiver receiver = ContenderKind.STATECAST.receiver(workload.characters())) {
      for (int frame = 0; frame < 10; frame++) {
        sender.frame();
        deliver(receiver);
      }
      workload.advance();
      long received = deliver(receiver);
      assertThat(received).isGreaterThan(30);
      // A heartbeat may fall into either frame.
      assertThat((double) sender.frame() / peers).isWithin(30).of((double) received);
    }
  }

  @Test
  void roundedTwinsArriveWithinHalfAStepAndOtherwiseExact() throws Exception {
    Workload workload = new Workload(100, Mix.TYPICAL);
    List<Character> crowd = workload.characters();
    try (RoundedTwins<StatecastReceiver> twins =
        new RoundedTwins<>(crowd, StatecastReceiver::new)) {
      for (int frame = 0; frame < 50; frame++) {
        workload.advance();
        deliver(twins);
      }
      for (int i = 0; i < crowd.size(); i++) {
        RoundedCharacter replica = twins.contender.replica(i, RoundedCharacter.class);
        for (Field field : Character.class.getFields()) {
          Object arrived = RoundedCharacter.class.getField(field.getName()).get(replica);
          if (arrived instanceof Float number) {
            assertThat(number).isWithin(0.0051f).of(field.getFloat(crowd.get(i)));
          } else {
            assertThat(arrived).isEqualTo(field.get(crowd.get(i)));
          }
        }
      }
    }
  }

  private static long deliver(Contender receiver) {
    receiver.prepare();
    return receiver.frame();
  }

  private static List<Object> valuesOf(Character character) throws IllegalAccessException {
    List<Object> values = new ArrayList<>();
    for (Field field : Character.class.getFields()) {
      values.add(field.get(character));
    }
    return values;
  }

  private static ChannelData nextFrame(Builders builders) throws IOException {
    int length = (int) builders.frame();
    return ChannelData.parser().parseFrom(builders.output(), 0, length);
  }
}
