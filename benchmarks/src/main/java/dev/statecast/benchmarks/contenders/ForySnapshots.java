package dev.statecast.benchmarks.contenders;

import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mode;
import java.util.ArrayList;
import java.util.List;
import org.apache.fory.Fory;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.memory.MemoryBuffer;

/** Writes every actor in every frame into a reused buffer, with Fory's generated serializers. */
public final class ForySnapshots implements Contender {
  /** One list, because Fory has a fixed cost for each call and writes the elements' class once. */
  private final List<Character> characters;

  private final Fory fory = newFory();
  private final MemoryBuffer output = MemoryBuffer.newHeapBuffer(4096);

  ForySnapshots(List<Character> characters) {
    this.characters = new ArrayList<>(characters);
  }

  static Fory newFory() {
    return newFory(/* compressesNumbers= */ true);
  }

  /** Set for speed: Java only, one schema on both sides, and no shared references. */
  public static Fory newFory(boolean compressesNumbers) {
    LoggerFactory.disableLogging();
    Fory fory =
        Fory.builder()
            .withXlang(false)
            .withCompatible(false)
            .withRefTracking(false)
            .withNumberCompressed(compressesNumbers)
            .withCodegen(true)
            .withAsyncCompilation(false)
            .build();
    fory.register(Character.class);
    fory.register(Mode.class);
    fory.ensureSerializersCompiled();
    return fory;
  }

  @Override
  public long frame() {
    output.writerIndex(0);
    fory.serialize(output, characters);
    return output.writerIndex();
  }

  /** The array that starts with the last frame. */
  byte[] output() {
    return output.getHeapMemory();
  }
}
