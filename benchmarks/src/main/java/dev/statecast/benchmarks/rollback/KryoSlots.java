package dev.statecast.benchmarks.rollback;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.statecast.benchmarks.contenders.KryoSnapshots;
import dev.statecast.benchmarks.workload.Character;
import java.util.Arrays;
import java.util.List;

/** Kryo's snapshots, which it reads straight into the live objects. */
final class KryoSlots implements SnapshotRing.Snapshots {
  private static final int NO_SIZE_LIMIT = -1;

  private final Character[] crowd;
  private final Kryo kryo = KryoSnapshots.newKryo();
  private final Output[] slots = new Output[SnapshotRing.SLOTS];
  private final Input input = new Input();
  private int next;

  KryoSlots(List<Character> crowd) {
    this.crowd = crowd.toArray(new Character[0]);
    Arrays.setAll(slots, slot -> new Output(4096, NO_SIZE_LIMIT));
    kryo.getRegistration(Character.class).setInstantiator(() -> this.crowd[next++]);
  }

  @Override
  public void save(int slot) {
    Output output = slots[slot];
    output.reset();
    for (Character character : crowd) {
      kryo.writeObject(output, character);
    }
  }

  @Override
  public void load(int slot) {
    input.setBuffer(bytes(slot), 0, length(slot));
    next = 0;
    while (next < crowd.length) {
      kryo.readObject(input, Character.class);
    }
  }

  @Override
  public byte[] bytes(int slot) {
    return slots[slot].getBuffer();
  }

  @Override
  public int length(int slot) {
    return slots[slot].position();
  }
}
