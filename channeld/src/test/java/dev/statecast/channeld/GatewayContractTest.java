package dev.statecast.channeld;

import dev.statecast.spi.Transport;
import dev.statecast.testkit.TransportContract;
import java.net.URI;

@RealGateway.Needed
class GatewayContractTest extends TransportContract {
  @Override
  protected Transport newTransport() {
    return new ChanneldTransport();
  }

  @Override
  protected URI freeAddress() {
    return URI.create(RealGateway.forServers() + "#" + RealGateway.freeName());
  }

  @Override
  protected URI toDial(URI address) {
    return RealGateway.impatient(RealGateway.forClients(), address.getFragment());
  }

  @Override
  protected boolean reportsWaits() {
    return true;
  }
}
