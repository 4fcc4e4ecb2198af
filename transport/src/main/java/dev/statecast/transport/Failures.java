package dev.statecast.transport;

import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.NotSslRecordException;
import java.net.PortUnreachableException;
import java.nio.channels.ClosedChannelException;

/** Words for what went wrong in the network. */
final class Failures {
  private Failures() {}

  static String describe(Throwable failure) {
    if (failure instanceof DecoderException && failure.getCause() != null) {
      return describe(failure.getCause());
    }
    if (failure instanceof ClosedChannelException) {
      return "closed by the peer";
    }
    if (failure instanceof PortUnreachableException) {
      return "nothing listens on that port";
    }
    if (failure instanceof NotSslRecordException) {
      // Its message is a dump of all that was read.
      return "the peer does not speak TLS";
    }
    String message = failure.getMessage();
    return message != null ? message : failure.getClass().getSimpleName();
  }
}
