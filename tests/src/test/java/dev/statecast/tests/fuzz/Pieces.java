package dev.statecast.tests.fuzz;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/** A fuzzer's input as several messages or blocks, each after a length of two bytes. */
final class Pieces {
  private Pieces() {}

  static List<byte[]> split(byte[] input) {
    List<byte[]> pieces = new ArrayList<>();
    ByteBuffer rest = ByteBuffer.wrap(input);
    while (rest.remaining() >= Character.BYTES) {
      byte[] piece = new byte[Math.min(rest.getChar(), rest.remaining())];
      rest.get(piece);
      pieces.add(piece);
    }
    return pieces;
  }

  static byte[] join(List<byte[]> pieces) {
    ByteBuffer joined =
        ByteBuffer.allocate(pieces.stream().mapToInt(each -> Character.BYTES + each.length).sum());
    pieces.forEach(piece -> joined.putChar((char) piece.length).put(piece));
    return joined.array();
  }
}
