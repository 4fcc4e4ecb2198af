package dev.statecast.tests.fuzz;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;

/** Takes a save apart and puts one together, since a fuzzer cannot guess checksums. */
public final class SaveBlocks {
  private static final byte[] HEADER = {
    (byte) 0x89, 'S', 'C', 'S', '\r', '\n', 0x1A, '\n', 2, 0, 0, 0
  };

  private SaveBlocks() {}

  public static List<byte[]> of(byte[] save) {
    ByteBuffer rest = ByteBuffer.wrap(save).order(ByteOrder.LITTLE_ENDIAN).position(HEADER.length);
    List<byte[]> blocks = new ArrayList<>();
    while (rest.hasRemaining()) {
      byte[] block = new byte[rest.getInt()];
      rest.get(block).getInt();
      blocks.add(block);
    }
    return blocks;
  }

  public static byte[] toSave(List<byte[]> blocks) {
    int size = blocks.stream().mapToInt(block -> block.length + 2 * Integer.BYTES).sum();
    ByteBuffer save = ByteBuffer.allocate(HEADER.length + size).order(ByteOrder.LITTLE_ENDIAN);
    CRC32 checksum = new CRC32();
    checksum.update(HEADER);
    save.put(HEADER);
    for (byte[] block : blocks) {
      int start = save.position();
      save.putInt(block.length).put(block);
      checksum.update(save.array(), start, save.position() - start);
      save.putInt((int) checksum.getValue());
    }
    return save.array();
  }
}
