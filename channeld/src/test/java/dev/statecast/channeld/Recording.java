package dev.statecast.channeld;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.HexFormat;
import java.util.zip.CRC32;

/** The packets of a {@link Conversation} with a real gateway, one on each line. */
final class Recording {
  private static final int MAX_SPELT_OUT = 1_000;

  private final ArrayDeque<String> lines = new ArrayDeque<>();

  static Recording load(boolean snappy) throws IOException {
    Recording recording = new Recording();
    recording.lines.addAll(Files.readAllLines(file(snappy)));
    return recording;
  }

  void save(boolean snappy) throws IOException {
    Files.writeString(file(snappy), String.join("\n", lines) + "\n");
  }

  boolean isUsedUp() {
    return lines.isEmpty();
  }

  RawPeer.Line record(String who, RawPeer.Line real) {
    return new RawPeer.Line() {
      @Override
      public void write(byte[] packet) throws IOException {
        lines.add(sent(who, packet));
        real.write(packet);
      }

      @Override
      public byte[] read() throws IOException {
        byte[] packet = real.read();
        lines.add(who + " < " + HexFormat.of().formatHex(packet));
        return packet;
      }

      @Override
      public void close() throws IOException {
        real.close();
      }
    };
  }

  /** Takes only the bytes that the gateway took, and answers as it did. */
  RawPeer.Line replay(String who) {
    return new RawPeer.Line() {
      @Override
      public void write(byte[] packet) {
        assertThat(sent(who, packet)).isEqualTo(lines.removeFirst());
      }

      @Override
      public byte[] read() {
        assertThat(lines.getFirst()).startsWith(who + " < ");
        return HexFormat.of().parseHex(lines.removeFirst().substring(who.length() + 3));
      }

      @Override
      public void close() {}
    };
  }

  private static String sent(String who, byte[] packet) {
    if (packet.length <= MAX_SPELT_OUT) {
      return who + " > " + HexFormat.of().formatHex(packet);
    }
    CRC32 crc = new CRC32();
    crc.update(packet);
    return who + " > " + packet.length + " bytes with the CRC " + crc.getValue();
  }

  private static Path file(boolean snappy) {
    return Path.of("src/test/resources", snappy ? "v0.8.1-snappy.txt" : "v0.8.1-plain.txt");
  }
}
