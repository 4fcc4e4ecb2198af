package dev.statecast.tests.core;

import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Values for the fields of {@link CoreScalars}. */
final class ScalarSamples {
  private static final Map<Class<?>, List<Object>> EDGES =
      Map.ofEntries(
          edges(false, true),
          edges((byte) 0, Byte.MIN_VALUE, Byte.MAX_VALUE, (byte) -1),
          edges((short) 0, Short.MIN_VALUE, Short.MAX_VALUE, (short) -1),
          edges((char) 0, Character.MAX_VALUE, Character.MIN_SURROGATE),
          edges(0, Integer.MIN_VALUE, Integer.MAX_VALUE, -1),
          edges(0L, Long.MIN_VALUE, Long.MAX_VALUE, -1L, 1L << 32),
          edges(0f, -0f, Float.NaN, Float.intBitsToFloat(0x7fc00001), Float.MIN_VALUE),
          edges(0d, -0d, Double.NaN, Double.longBitsToDouble(-1), Double.MIN_VALUE),
          edges("", "\0", "größe 世界 😀", "long".repeat(5000)),
          edges(new byte[0], new byte[] {0}, new byte[] {-1, 0, 1}, new byte[20_000]),
          edges(CoreScalars.Tide.EBB, CoreScalars.Tide.FLOOD));

  private ScalarSamples() {}

  /** Zero first, and null last if the type has it. */
  static List<Object> edgesOf(Class<?> type) {
    List<Object> edges = new ArrayList<>(EDGES.get(boxed(type)));
    if (!type.isPrimitive()) {
      edges.add(null);
    }
    return edges;
  }

  static Object random(Class<?> type, Random random) {
    List<Object> edges = edgesOf(type);
    Object edge = edges.get(random.nextInt(edges.size()));
    long bits = random.nextLong() >> random.nextInt(Long.SIZE);
    return random.nextBoolean()
        ? edge
        : switch (boxed(type).getSimpleName()) {
          case "Byte" -> (Object) (byte) bits;
          case "Short" -> (Object) (short) bits;
          case "Character" -> (Object) (char) bits;
          case "Integer" -> (Object) (int) bits;
          case "Long" -> (Object) bits;
          case "Float" -> (Object) (bits / 7f);
          case "Double" -> (Object) (bits / 7d);
          case "String" -> Long.toString(bits, 36);
          case "byte[]" -> ByteBuffer.allocate(Long.BYTES).putLong(bits).array();
          default -> edge;
        };
  }

  private static Class<?> boxed(Class<?> type) {
    return MethodType.methodType(type).wrap().returnType();
  }

  private static Map.Entry<Class<?>, List<Object>> edges(Object... values) {
    return Map.entry(values[0].getClass(), List.of(values));
  }
}
