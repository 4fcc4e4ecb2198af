package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.workload.Character;
import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.memory.MemoryBuffer;

/**
 * Reads each of Fory's snapshots. Fory always makes new objects, so the first ones are kept as the
 * replicas that a game may hold, and the later ones are copied into those.
 */
public final class ForyReceiver implements Receiver {
  private final ForySnapshots sender;
  private final Fory fory = ForySnapshots.newFory();
  private MemoryBuffer input = MemoryBuffer.newHeapBuffer(0);
  private List<?> replicas = List.of();

  ForyReceiver(List<Character> crowd) {
    sender = new ForySnapshots(crowd);
  }

  @Override
  public void prepare() {
    int length = (int) sender.frame();
    input = MemoryBuffer.fromByteArray(sender.output(), 0, length);
  }

  @Override
  public long frame() {
    input.readerIndex(0);
    List<?> read = (List<?>) fory.deserialize(input);
    if (replicas.isEmpty()) {
      replicas = read;
    } else {
      for (int i = 0; i < read.size(); i++) {
        copy((Character) read.get(i), replica(i));
      }
    }
    return input.readerIndex();
  }

  @Override
  public Character replica(int index) {
    return (Character) replicas.get(index);
  }

  public static void copy(Character from, Character to) {
    to.x = from.x;
    to.y = from.y;
    to.z = from.z;
    to.yaw = from.yaw;
    to.hidden = from.hidden;
    to.team = from.team;
    to.vx = from.vx;
    to.vy = from.vy;
    to.vz = from.vz;
    to.controllerId = from.controllerId;
    to.health = from.health;
    to.maxHealth = from.maxHealth;
    to.level = from.level;
    to.experience = from.experience;
    to.name = from.name;
    to.mode = from.mode;
  }
}
