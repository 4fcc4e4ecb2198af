package dev.statecast.benchmarks.saves;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.statecast.benchmarks.workload.Character;
import dev.statecast.benchmarks.workload.Mode;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;

/** Kryo's field serializer, which writes no description and no checksum. */
final class KryoStore implements Store {
  private static final int BUFFER_BYTES = 32 << 10;

  private final Character[] characters;
  private final boolean spawns;
  private final Kryo kryo = new Kryo();

  KryoStore(List<Character> characters, StoreKind kind) {
    this.characters = characters.toArray(new Character[0]);
    spawns = kind == StoreKind.KRYO_AND_SPAWN;
    kryo.setReferences(kind == StoreKind.KRYO_WITH_REFERENCES);
    kryo.register(Character[].class);
    kryo.register(Character.class);
    kryo.register(Mode.class);
  }

  @Override
  public void save(OutputStream out) {
    Output output = new Output(out, BUFFER_BYTES);
    kryo.writeObject(output, characters);
    output.flush();
  }

  @Override
  public List<?> load(InputStream in) {
    List<Character> loaded =
        Arrays.asList(kryo.readObject(new Input(in, BUFFER_BYTES), Character[].class));
    if (spawns) {
      loaded.forEach(StatecastStore.newWorld()::spawn);
    }
    return loaded;
  }
}
