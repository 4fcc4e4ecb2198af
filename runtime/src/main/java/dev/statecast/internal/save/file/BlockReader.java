package dev.statecast.internal.save.file;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.internal.wire.WireReader;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32;

/** Reads and verifies a save's blocks, and not a byte past its end. */
public final class BlockReader {
  /** A longer block gets its array in steps, as its bytes come. */
  private static final int FIRST_STEP = 64 << 10;

  private final InputStream stream;
  private final CRC32 checksum = new CRC32();
  private long position;

  private BlockReader(InputStream stream) {
    this.stream = stream;
  }

  public static Blocks read(InputStream stream, Limits limits) throws IOException {
    BlockReader reader = new BlockReader(stream);
    reader.readSignature();
    int version = reader.readVersion();
    List<byte[]> blocks = new ArrayList<>();
    for (byte[] block = reader.readBlock(limits);
        block.length > 0;
        block = reader.readBlock(limits)) {
      blocks.add(block);
    }
    return new Blocks(
        version, blocks, Blocks.fingerprint(reader.position, reader.checksum.getValue()));
  }

  static SaveException tooLarge(int maxBytes) {
    return new SaveException(
        "the save is larger than the limit of " + maxBytes + " bytes (Limits.maxSaveBytes)");
  }

  private void readSignature() throws IOException {
    for (byte expected : Blocks.SIGNATURE) {
      int actual = stream.read();
      if (actual < 0) {
        throw cutShort();
      } else if ((byte) actual != expected) {
        throw new SaveException(
            position == 0 && actual == '{'
                ? "this looks like JSON, not a save; read it with loadJson"
                : "this is not a Statecast save, or it was copied as text: its signature is wrong");
      }
      position++;
    }
    checksum.update(Blocks.SIGNATURE, 0, Blocks.SIGNATURE.length);
  }

  private int readVersion() throws IOException {
    long version = unsigned(summed(readBytes(Integer.BYTES)));
    if (version < 1 || version > Blocks.VERSION) {
      throw new SaveException(
          "the save has format version "
              + version
              + " and this Statecast reads up to version "
              + Blocks.VERSION
              + "; it is from a newer release, or corrupt");
    }
    return (int) version;
  }

  private byte[] readBlock(Limits limits) throws IOException {
    long start = position;
    long length = unsigned(summed(readBytes(Integer.BYTES)));
    if (position + length + Integer.BYTES > limits.maxSaveBytes()) {
      throw new SaveException(tooLarge(limits.maxSaveBytes()).getMessage() + ", or corrupt");
    }
    byte[] payload = summed(readBytes((int) length));
    if (unsigned(readBytes(Integer.BYTES)) != checksum.getValue()) {
      throw new SaveException(
          "the save is corrupt: the checksum of the block at byte " + start + " is wrong");
    }
    return payload;
  }

  private byte[] readBytes(int length) throws IOException {
    byte[] bytes = new byte[Math.min(length, FIRST_STEP)];
    for (int filled = 0; filled < length; ) {
      if (filled == bytes.length) {
        bytes = Arrays.copyOf(bytes, (int) Math.min(length, 2L * filled));
      }
      int count = stream.read(bytes, filled, bytes.length - filled);
      if (count < 0) {
        throw cutShort();
      }
      filled += count;
      position += count;
    }
    return bytes;
  }

  private byte[] summed(byte[] bytes) {
    checksum.update(bytes, 0, bytes.length);
    return bytes;
  }

  private static long unsigned(byte[] word) {
    return Integer.toUnsignedLong(WireReader.of(word).fixed32());
  }

  private SaveException cutShort() {
    return new SaveException(
        position == 0
            ? "the save is empty"
            : "the save is cut short or corrupt: it ends too early, after " + position + " bytes");
  }
}
