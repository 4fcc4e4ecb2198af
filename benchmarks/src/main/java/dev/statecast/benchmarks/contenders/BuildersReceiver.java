package dev.statecast.benchmarks.contenders;

import com.esotericsoftware.kryo.util.IntMap;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.statecast.benchmarks.proto.ActorState;
import dev.statecast.benchmarks.proto.ChannelData;
import dev.statecast.benchmarks.proto.CharacterState;
import dev.statecast.benchmarks.proto.PawnState;
import dev.statecast.benchmarks.workload.Actor;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Pawn;
import dev.statecast.benchmarks.workload.Workload;
import java.io.UncheckedIOException;
import java.util.List;

/** Parses the builders' frame with protoc's classes, and sets the fields that are present. */
final class BuildersReceiver implements Receiver {
  private final Builders sender;

  /** A map that does not box its keys. */
  private final IntMap<Character> replicas = new IntMap<>();

  private int length;

  BuildersReceiver(List<Character> crowd) {
    sender = new Builders(crowd);
  }

  @Override
  public void prepare() {
    length = (int) sender.frame();
  }

  @Override
  public long frame() {
    ChannelData frame;
    try {
      frame = ChannelData.parser().parseFrom(sender.output(), 0, length);
    } catch (InvalidProtocolBufferException e) {
      throw new UncheckedIOException(e);
    }
    frame.getActorStatesMap().forEach((id, state) -> apply(state, obtain(id)));
    frame.getPawnStatesMap().forEach((id, state) -> apply(state, obtain(id)));
    frame.getCharacterStatesMap().forEach((id, state) -> apply(state, obtain(id)));
    return length;
  }

  @Override
  public Character replica(int index) {
    return obtain(Builders.FIRST_NET_ID + index);
  }

  private Character obtain(int netId) {
    Character replica = replicas.get(netId);
    if (replica == null) {
      replica = new Character();
      replicas.put(netId, replica);
    }
    return replica;
  }

  private static void apply(ActorState state, Actor actor) {
    if (state.hasX()) {
      actor.x = state.getX();
    }
    if (state.hasY()) {
      actor.y = state.getY();
    }
    if (state.hasZ()) {
      actor.z = state.getZ();
    }
    if (state.hasYaw()) {
      actor.yaw = state.getYaw();
    }
    if (state.hasHidden()) {
      actor.hidden = state.getHidden();
    }
    if (state.hasTeam()) {
      actor.team = state.getTeam();
    }
  }

  private static void apply(PawnState state, Pawn pawn) {
    if (state.hasVx()) {
      pawn.vx = state.getVx();
    }
    if (state.hasVy()) {
      pawn.vy = state.getVy();
    }
    if (state.hasVz()) {
      pawn.vz = state.getVz();
    }
    if (state.hasControllerId()) {
      pawn.controllerId = state.getControllerId();
    }
  }

  private static void apply(CharacterState state, Character character) {
    if (state.hasHealth()) {
      character.health = state.getHealth();
    }
    if (state.hasMaxHealth()) {
      character.maxHealth = state.getMaxHealth();
    }
    if (state.hasLevel()) {
      character.level = state.getLevel();
    }
    if (state.hasExperience()) {
      character.experience = state.getExperience();
    }
    if (state.hasName()) {
      character.name = state.getName();
    }
    if (state.hasMode()) {
      character.mode = Workload.MODES.get(state.getModeValue());
    }
  }
}
