package dev.statecast.transport;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.spi.Transport;
import java.net.URI;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The contract on each scheme, and with compression on each framing. */
class NettyContractTest {
  abstract static class On extends BuiltInContract {
    private final String scheme;
    private final String options;

    On(String scheme, String options) {
      this.scheme = scheme;
      this.options = options;
    }

    @Override
    protected Transport newTransport() {
      return new NettyTransport();
    }

    @Override
    protected URI freeAddress() {
      return toListenOn(URI.create(scheme + "://127.0.0.1:0"));
    }

    @Override
    protected URI toListenOn(URI address) {
      return TestCertificate.SERVER.serve(address + options);
    }

    @Override
    protected URI toDial(URI address) {
      return TestCertificate.SERVER.trust(address + options);
    }

    @Override
    protected boolean hasDatagrams() {
      return scheme.equals("quic");
    }

    @Test
    void theRemoteHostHasNoPort() {
      assertThat(server().remoteHost()).isEqualTo("127.0.0.1");
      assertThat(client().remoteHost()).isEqualTo("127.0.0.1");
    }
  }

  @Nested
  class Tcp extends On {
    Tcp() {
      super("tcp", "");
    }
  }

  @Nested
  class CompressedTls extends On {
    CompressedTls() {
      super("tls", "?compress=true");
    }
  }

  @Nested
  class CompressedWs extends On {
    CompressedWs() {
      super("ws", "?compress=true");
    }
  }

  @Nested
  class Wss extends On {
    Wss() {
      super("wss", "");
    }
  }

  @Nested
  class Quic extends On {
    Quic() {
      super("quic", "");
    }
  }
}
