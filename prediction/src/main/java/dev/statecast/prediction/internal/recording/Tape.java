package dev.statecast.prediction.internal.recording;

import dev.statecast.internal.wire.WireWriter;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipException;

/** A recording's content, and the file around it. The reference on matches has the format. */
public final class Tape {
  /** Of the content, before it is compressed. */
  static final int MAX_BYTES = 256 << 20;

  /** The high bit and the line ends show a file that was handled as text. */
  private static final byte[] SIGNATURE = {(byte) 0x89, 'S', 'C', 'M', '\r', '\n', 0x1A, '\n'};

  private static final int VERSION = 1;

  /** Empty until a match has given it a first state. */
  final WireWriter content = new WireWriter();

  public long firstStep;
  public long lastStep;

  /** Reads to the end of the stream. */
  public static Tape read(InputStream stream) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    try {
      for (byte expected : SIGNATURE) {
        if (in.readByte() != expected) {
          throw new IOException(
              "this is not a Statecast recording, or it was copied as text: its signature is wrong");
        }
      }
      int version = in.readInt();
      if (version != VERSION) {
        throw new IOException(
            "the recording has format version "
                + Integer.toUnsignedString(version)
                + " and this Statecast reads version "
                + VERSION
                + "; it is from a newer release, or corrupt");
      }
      try (DataInputStream unzipped = new DataInputStream(new GZIPInputStream(new KeptOpen(in)))) {
        return readContent(unzipped);
      }
    } catch (EOFException e) {
      throw new IOException("the recording is cut short: it ends too early", e);
    } catch (ZipException e) {
      throw new IOException("the recording is corrupt: " + e.getMessage(), e);
    }
  }

  public byte[] toFile() throws IOException {
    if (content.size() == 0) {
      throw new IllegalStateException(
          "nothing is recorded yet; the match has had no state in a tick");
    }
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    file.write(SIGNATURE);
    new DataOutputStream(file).writeInt(VERSION);
    try (DataOutputStream zipped = new DataOutputStream(new GZIPOutputStream(file))) {
      zipped.writeLong(firstStep);
      zipped.writeLong(lastStep);
      zipped.writeInt(content.size());
      zipped.write(content.array(), 0, content.size());
    }
    return file.toByteArray();
  }

  private static Tape readContent(DataInputStream in) throws IOException {
    Tape tape = new Tape();
    tape.firstStep = in.readLong();
    tape.lastStep = in.readLong();
    int length = in.readInt();
    if (length <= 0 || length > MAX_BYTES) {
      throw new IOException(
          "the recording is past the limit of " + MAX_BYTES + " bytes, or corrupt");
    }
    // It grows as the bytes come, whatever length it claims.
    byte[] piece = new byte[64 << 10];
    for (int left = length; left > 0; left -= piece.length) {
      in.readFully(piece, 0, Math.min(left, piece.length));
      tape.content.raw(piece, 0, Math.min(left, piece.length));
    }
    // Reading past the end checks the CRC.
    if (in.read() >= 0) {
      throw new ZipException("it is longer than it says");
    }
    return tape;
  }

  /** The caller's stream is the caller's to close. */
  private static final class KeptOpen extends DataInputStream {
    KeptOpen(InputStream in) {
      super(in);
    }

    @Override
    public void close() {}
  }
}
