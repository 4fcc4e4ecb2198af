package dev.statecast.channeld;

import io.jpower.kcp.netty.Kcp;
import io.netty.buffer.ByteBuf;

/**
 * The receive window that the gateway is told, which follows its congestion window.
 *
 * <p>After a loss the gateway sends a segment or two in each round trip, but goes on making one of
 * every frame, and they queue for a second or more. When it is told of a window that small, it
 * joins the waiting frames into one packet instead, and sends that with the next acknowledgement.
 */
final class KcpWindow {
  static final int NARROWEST = 2;

  private double segments = Kcp.IKCP_WND_RCV;

  /** The highest number that has come, and when the gateway sent it. */
  private int newest = -1;

  private int newestSentAt;

  /** Takes a datagram that the library has accepted. */
  void arrived(ByteBuf datagram) {
    for (int at = 0; KcpSegments.startsAt(datagram, at); at = KcpSegments.after(datagram, at)) {
      if (datagram.getByte(at + KcpSegments.COMMAND) != Kcp.IKCP_CMD_PUSH) {
        continue;
      }
      int number = datagram.getIntLE(at + KcpSegments.NUMBER);
      int sentAt = datagram.getIntLE(at + KcpSegments.TIME);
      if (number - newest > 0) {
        newest = number;
        newestSentAt = sentAt;
        // As KCP's congestion window grows.
        segments = Math.min(segments + 1 / segments + 1.0 / 16, Kcp.IKCP_WND_RCV);
      } else if (sentAt - newestSentAt > 0) {
        // It was sent again, and not just overtaken.
        segments = NARROWEST;
      }
    }
  }

  /**
   * Writes it into each segment of an outgoing datagram. The library's own window stays wide, so
   * that it drops nothing that is already on its way.
   *
   * @param una how many segments have arrived in order
   */
  void tell(ByteBuf datagram, long una) {
    boolean hasGap = newest - (int) una >= 0;
    for (int at = 0; KcpSegments.startsAt(datagram, at); at = KcpSegments.after(datagram, at)) {
      datagram.setShortLE(at + KcpSegments.WINDOW, hasGap ? NARROWEST : (int) segments);
    }
  }
}
