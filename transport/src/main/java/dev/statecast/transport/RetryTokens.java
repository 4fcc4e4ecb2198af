package dev.statecast.transport;

import static java.util.concurrent.TimeUnit.SECONDS;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicTokenHandler;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import javax.crypto.KeyGenerator;
import javax.crypto.Mac;

/**
 * Makes a QUIC client prove its address before it costs any memory (RFC 9000, section 8.1). The
 * only handler that Netty has makes tokens that anybody can forge. For one event loop.
 *
 * <p>A token is its time of issue, a signature, and the connection id that the client first used.
 */
final class RetryTokens implements QuicTokenHandler {
  static final long LIFETIME_NANOS = SECONDS.toNanos(10);

  private static final String ALGORITHM = "HmacSHA256";
  private static final int SIGNATURE_BYTES = 32;
  private static final int ID_OFFSET = Long.BYTES + SIGNATURE_BYTES;

  private final BooleanSupplier hasRoom;
  private final LongSupplier nanoClock;
  private final Mac mac;

  /**
   * @param hasRoom while false, valid tokens are ignored too, and their clients send them again
   */
  RetryTokens(BooleanSupplier hasRoom, LongSupplier nanoClock) {
    this.hasRoom = hasRoom;
    this.nanoClock = nanoClock;
    try {
      mac = Mac.getInstance(ALGORITHM);
      mac.init(KeyGenerator.getInstance(ALGORITHM).generateKey());
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("this JVM lacks " + ALGORITHM, e);
    }
  }

  @Override
  public boolean writeToken(ByteBuf out, ByteBuf id, InetSocketAddress address) {
    long now = nanoClock.getAsLong();
    out.writeLong(now).writeBytes(sign(now, address, id)).writeBytes(id.slice());
    return true;
  }

  @Override
  public int validateToken(ByteBuf token, InetSocketAddress address) {
    if (token.readableBytes() < ID_OFFSET || !hasRoom.getAsBoolean()) {
      return -1;
    }
    ByteBuf rest = token.slice();
    long issued = rest.readLong();
    byte[] signature = ByteBufUtil.getBytes(rest.readSlice(SIGNATURE_BYTES));
    boolean valid =
        nanoClock.getAsLong() - issued <= LIFETIME_NANOS
            && MessageDigest.isEqual(signature, sign(issued, address, rest));
    return valid ? ID_OFFSET : -1;
  }

  @Override
  public int maxTokenLength() {
    return ID_OFFSET + Quic.MAX_CONN_ID_LEN;
  }

  private byte[] sign(long issued, InetSocketAddress address, ByteBuf id) {
    byte[] host = address.getAddress().getAddress();
    mac.update(
        ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES)
            .putLong(issued)
            .putInt(address.getPort())
            .putInt(host.length)
            .flip());
    mac.update(host);
    return mac.doFinal(ByteBufUtil.getBytes(id));
  }
}
