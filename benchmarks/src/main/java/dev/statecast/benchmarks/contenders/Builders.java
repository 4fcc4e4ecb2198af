package dev.statecast.benchmarks.contenders;

import com.google.protobuf.CodedOutputStream;
import dev.statecast.benchmarks.proto.ActorState;
import dev.statecast.benchmarks.proto.ChannelData;
import dev.statecast.benchmarks.proto.CharacterState;
import dev.statecast.benchmarks.proto.PawnState;
import dev.statecast.benchmarks.workload.Character;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * The usual protobuf design, with care: a replicator for each actor and layer, state builders and
 * an output array that are reused, and no allocation for an unchanged actor.
 */
final class Builders implements Contender {
  /** The first NetId of connection 1, so that keys take as many bytes as Statecast's. */
  static final int FIRST_NET_ID = (1 << 19) + 1;

  private final ActorDiffer[] actors;
  private final PawnDiffer[] pawns;
  private final CharacterDiffer[] characters;
  private final ActorState.Builder actorState = ActorState.newBuilder();
  private final PawnState.Builder pawnState = PawnState.newBuilder();
  private final CharacterState.Builder characterState = CharacterState.newBuilder();
  private byte[] output = new byte[0];

  Builders(List<Character> crowd) {
    actors = new ActorDiffer[crowd.size()];
    pawns = new PawnDiffer[crowd.size()];
    characters = new CharacterDiffer[crowd.size()];
    for (int i = 0; i < crowd.size(); i++) {
      actors[i] = new ActorDiffer(crowd.get(i), FIRST_NET_ID + i);
      pawns[i] = new PawnDiffer(crowd.get(i), FIRST_NET_ID + i);
      characters[i] = new CharacterDiffer(crowd.get(i), FIRST_NET_ID + i);
    }
  }

  @Override
  public long frame() {
    ChannelData.Builder frame = ChannelData.newBuilder();
    for (int i = 0; i < actors.length; i++) {
      actors[i].diff(actorState, frame);
      pawns[i].diff(pawnState, frame);
      characters[i].diff(characterState, frame);
    }
    return serialize(frame.build());
  }

  /** The array that starts with the last frame. */
  byte[] output() {
    return output;
  }

  private int serialize(ChannelData message) {
    int size = message.getSerializedSize();
    if (size > output.length) {
      output = new byte[size + size / 2];
    }
    try {
      message.writeTo(CodedOutputStream.newInstance(output, 0, size));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return size;
  }
}
