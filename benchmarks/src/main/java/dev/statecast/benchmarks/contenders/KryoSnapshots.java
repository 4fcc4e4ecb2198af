package dev.statecast.benchmarks.contenders;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mode;
import java.util.List;

/** Writes every actor in every frame into a reused buffer, as KryoNet games commonly do. */
public final class KryoSnapshots implements Contender {
  private static final int NO_SIZE_LIMIT = -1;

  private final Character[] characters;
  private final Kryo kryo = newKryo();
  private final Output output = new Output(4096, NO_SIZE_LIMIT);

  KryoSnapshots(List<Character> characters) {
    this.characters = characters.toArray(new Character[0]);
  }

  public static Kryo newKryo() {
    Kryo kryo = new Kryo();
    kryo.register(Character.class);
    kryo.register(Mode.class);
    return kryo;
  }

  @Override
  public long frame() {
    output.reset();
    for (Character character : characters) {
      kryo.writeObject(output, character);
    }
    return output.position();
  }

  /** The array that starts with the last frame. */
  byte[] output() {
    return output.getBuffer();
  }
}
