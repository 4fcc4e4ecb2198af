package dev.statecast.internal.save.file;

import dev.statecast.Limits;
import dev.statecast.internal.wire.WireWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.CRC32;

/** Writes a save's signature, version and checksummed blocks. */
public final class BlockWriter {
  private static final int BLOCK_BYTES = 32 << 10;

  /** The open block, after room for its length. */
  public final WireWriter out = new WireWriter();

  private final OutputStream stream;
  private final int maxBytes;
  private final CRC32 checksum = new CRC32();
  private int payloadStart;
  private long written;

  public BlockWriter(OutputStream stream, Limits limits) {
    this.stream = stream;
    maxBytes = limits.maxSaveBytes();
    out.raw(Blocks.SIGNATURE, 0, Blocks.SIGNATURE.length);
    out.fixed32(Blocks.VERSION);
    beginBlock();
  }

  public void endBlockIfFull() throws IOException {
    if (out.size() >= BLOCK_BYTES) {
      endBlock();
    }
  }

  public void endBlock() throws IOException {
    int end = out.size();
    out.truncate(payloadStart - Integer.BYTES);
    out.fixed32(end - payloadStart);
    out.truncate(end);
    checksum.update(out.array(), 0, end);
    out.fixed32((int) checksum.getValue());
    written += out.size();
    if (written > maxBytes) {
      throw BlockReader.tooLarge(maxBytes);
    }
    stream.write(out.array(), 0, out.size());
    out.truncate(0);
    beginBlock();
  }

  /** Writes what is left, and the empty block that ends a save. Returns its fingerprint. */
  public long finish() throws IOException {
    if (out.size() > payloadStart) {
      endBlock();
    }
    endBlock();
    stream.flush();
    return Blocks.fingerprint(written, checksum.getValue());
  }

  private void beginBlock() {
    out.fixed32(0);
    payloadStart = out.size();
  }
}
