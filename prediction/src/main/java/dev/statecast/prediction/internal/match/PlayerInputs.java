package dev.statecast.prediction.internal.match;

import dev.statecast.internal.environment.Failures;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import dev.statecast.prediction.internal.InputCodec;
import dev.statecast.prediction.internal.LocalInputs;
import dev.statecast.prediction.internal.Parts;
import dev.statecast.prediction.internal.StepClock;
import dev.statecast.prediction.internal.StepMethod;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that one player gives in a step, as bytes: for each type of input that it has, the type's
 * index and the input. With none it is empty.
 */
public final class PlayerInputs {
  private final LocalInputs sources;
  private final InputCodec codec;
  private final StepClock clock;

  /** For each type, a method that takes it. */
  private final List<StepMethod> types = new ArrayList<>();

  private final Map<Class<?>, Integer> indexes = new HashMap<>();
  private final WireWriter out = new WireWriter();

  public PlayerInputs(Parts parts) {
    sources = parts.inputs;
    codec = parts.codec;
    clock = parts.clock;
    for (StepMethod method : parts.methods.withInputs()) {
      if (indexes.putIfAbsent(Objects.requireNonNull(method.inputClass), types.size()) == null) {
        types.add(method);
      }
    }
  }

  /** Asks the game's sources. */
  byte[] take() {
    // A source is asked once for each value of this count.
    clock.steps++;
    out.truncate(0);
    for (int type = 0; type < types.size(); type++) {
      byte[] input = sources.read(null, types.get(type), /* takesWorlds= */ true);
      if (input != null) {
        out.varint(type);
        out.bytes(input);
      }
    }
    return out.toByteArray();
  }

  /** The most that any player's bytes can be. */
  public int maxBytes() {
    return types.size() * (InputCodec.MAX_BYTES + Long.BYTES);
  }

  int indexOf(StepMethod method) {
    return Objects.requireNonNull(indexes.get(method.inputClass));
  }

  /** The input of each type, or null. Throws {@link MalformedException}. */
  public byte[] @Nullable [] split(byte[] bytes) {
    byte[][] inputs = new byte[types.size()][];
    WireReader in = WireReader.of(bytes);
    for (int last = -1; in.hasMore(); ) {
      int type = in.varint();
      if (type <= last || type >= inputs.length) {
        throw new MalformedException("an input is of an unknown type, or is given twice");
      }
      inputs[type] = in.bytes(InputCodec.MAX_BYTES);
      last = type;
    }
    return inputs;
  }

  /** Throws {@link MalformedException} unless each input can be built. */
  public void check(byte[] bytes) {
    byte[][] inputs = split(bytes);
    for (int type = 0; type < inputs.length; type++) {
      try {
        if (inputs[type] != null && inputs[type].length > 0) {
          codec.decode(types.get(type), inputs[type]);
        }
      } catch (MalformedException e) {
        throw e;
      } catch (Throwable refusal) {
        Failures.rethrowIfFatal(refusal);
        throw new MalformedException("an input of " + types.get(type) + " cannot be built");
      }
    }
  }
}
