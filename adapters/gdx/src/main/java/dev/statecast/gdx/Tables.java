package dev.statecast.gdx;

import com.badlogic.gdx.math.MathUtils;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;

/** What filling libGDX's hash tables has in common. They probe slot by slot from a key's place. */
final class Tables {
  /** How many slots an insertion may have to pass, on average. Real keys need a few. */
  static final int MAX_PROBES = 256;

  /** The multiplier by which libGDX turns a hash code into a place. */
  private static final long SPREAD = 0x9E3779B97F4A7C15L;

  private static final float LOAD_FACTOR = 0.8f;

  private Tables() {}

  /**
   * The capacity that a table may keep as it is cleared for these keys.
   *
   * @throws IllegalArgumentException if they crowd so that inserting them takes quadratic time, as
   *     a peer can arrange
   */
  static int roomFor(Collection<?> keys) {
    if (keys.size() > 2 * MAX_PROBES && probes(keys) > (long) MAX_PROBES * keys.size()) {
      throw new IllegalArgumentException(
          "too many of its keys collide: in libGDX's table each would pass more than "
              + MAX_PROBES
              + " others");
    }
    return 4 * keys.size() + 64;
  }

  /** Empties a table and fills it again. The same keys get the same slots as the last time. */
  static <K, V> void refill(
      Map<K, V> wire, IntConsumer clear, IntConsumer ensureCapacity, BiConsumer<K, V> put) {
    clear.accept(roomFor(wire.keySet()));
    ensureCapacity.accept(wire.size());
    wire.forEach(put);
  }

  private static long probes(Collection<?> keys) {
    int[] arrivals = new int[MathUtils.nextPowerOfTwo((int) Math.ceil(keys.size() / LOAD_FACTOR))];
    int shift = Long.numberOfLeadingZeros(arrivals.length - 1L);
    for (Object key : keys) {
      long hash = key instanceof Long wide ? wide ^ (wide >>> 32) : Objects.hashCode(key);
      arrivals[(int) ((hash * SPREAD) >>> shift)]++;
    }
    long probes = 0;
    long passing = 0;
    // Past the end are the keys that wrap around.
    for (int slot = 0; slot < arrivals.length || passing > 0; slot++) {
      passing = Math.max(0, passing + (slot < arrivals.length ? arrivals[slot] : 0) - 1);
      probes += passing;
    }
    return probes;
  }
}
