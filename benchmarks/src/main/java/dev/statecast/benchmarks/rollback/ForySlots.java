package dev.statecast.benchmarks.rollback;

import dev.statecast.benchmarks.contenders.ForyReceiver;
import dev.statecast.benchmarks.contenders.ForySnapshots;
import dev.statecast.benchmarks.workload.Character;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.memory.MemoryBuffer;

/** Fory's snapshots. It always makes new objects, which are then copied into the live ones. */
final class ForySlots implements SnapshotRing.Snapshots {
  private final List<Character> crowd;
  private final Fory fory;
  private final MemoryBuffer[] slots = new MemoryBuffer[SnapshotRing.SLOTS];

  ForySlots(List<Character> crowd, boolean compressesNumbers) {
    this.crowd = new ArrayList<>(crowd);
    fory = ForySnapshots.newFory(compressesNumbers);
    Arrays.setAll(slots, slot -> MemoryBuffer.newHeapBuffer(4096));
  }

  @Override
  public void save(int slot) {
    slots[slot].writerIndex(0);
    fory.serialize(slots[slot], crowd);
  }

  @Override
  public void load(int slot) {
    slots[slot].readerIndex(0);
    List<?> read = (List<?>) fory.deserialize(slots[slot]);
    for (int i = 0; i < read.size(); i++) {
      ForyReceiver.copy((Character) read.get(i), crowd.get(i));
    }
  }

  @Override
  public byte[] bytes(int slot) {
    return slots[slot].getHeapMemory();
  }

  @Override
  public int length(int slot) {
    return slots[slot].writerIndex();
  }
}
