package dev.statecast.transport;

import io.netty.buffer.ByteBuf;
import io.netty.util.concurrent.FastThreadLocal;
import java.net.ProtocolException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;

/**
 * Compresses one message at a time as WebSocket's permessage-deflate does (RFC 7692): raw DEFLATE,
 * flushed, less the four bytes that end every flush.
 */
final class Compression {
  /** A shorter message fits in one packet anyway. */
  static final int MIN_BYTES = 1024;

  private static final byte[] FLUSH_TAIL = {0, 0, -1, -1};
  private static final int FIRST_ROOM_BYTES = 4096;
  private static final int LARGEST_ARRAY = Integer.MAX_VALUE - 16;

  private static final FastThreadLocal<Deflater> DEFLATER =
      new FastThreadLocal<>() {
        @Override
        protected Deflater initialValue() {
          return new Deflater(Deflater.BEST_SPEED, true);
        }

        @Override
        protected void onRemoval(Deflater deflater) {
          deflater.end();
        }
      };

  private Compression() {}

  /** Fills {@code out} from the pieces. False if the result does not fit. On the event loop. */
  static boolean deflate(List<ByteBuf> pieces, ByteBuf out) {
    Deflater deflater = DEFLATER.get();
    ByteBuffer room = out.nioBuffer(out.writerIndex(), out.writableBytes()).slice();
    try {
      for (ByteBuf piece : pieces) {
        deflater.setInput(piece.nioBuffer());
        while (!deflater.needsInput() && room.hasRemaining()) {
          deflater.deflate(room);
        }
      }
      deflater.deflate(room, Deflater.SYNC_FLUSH);
      if (!room.hasRemaining()) {
        return false;
      }
      out.writerIndex(out.writerIndex() + room.position() - FLUSH_TAIL.length);
      return true;
    } finally {
      deflater.reset();
    }
  }

  /** No length is claimed: room follows the bytes that come out, and stops at the limit. */
  static ByteBuffer inflate(List<ByteBuf> pieces, int maxBytes, ReceiveBuffer into)
      throws ProtocolException {
    int limit = Math.min(maxBytes, LARGEST_ARRAY);
    Inflater inflater = new Inflater(true);
    ByteBuffer out = into.ofLength(0);
    try {
      for (int i = 0; i <= pieces.size(); i++) {
        inflater.setInput(
            i < pieces.size() ? pieces.get(i).nioBuffer() : ByteBuffer.wrap(FLUSH_TAIL));
        do {
          if (!out.hasRemaining()) {
            out =
                into.extendTo(
                    (int) Math.min(limit + 1, Math.max(FIRST_ROOM_BYTES, 2L * out.position())));
          }
          inflater.inflate(out);
          if (out.position() > limit) {
            throw MessageDecoder.overLimit("at least " + out.position(), limit);
          }
        } while (!inflater.finished() && !(inflater.needsInput() && out.hasRemaining()));
      }
      return out.flip();
    } catch (DataFormatException e) {
      throw new ProtocolException("a compressed message is corrupt: " + Failures.describe(e));
    } finally {
      inflater.end();
    }
  }
}
