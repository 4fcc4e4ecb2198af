package dev.statecast.internal.net;

import dev.statecast.internal.address.Addresses;
import dev.statecast.internal.mem.MemoryTransport;
import dev.statecast.spi.Transport;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;

/** A world's own instances of the transports. The class path is searched when first needed. */
final class Transports {
  private final List<Transport> all;
  private boolean discovered;

  Transports(List<Transport> given) {
    all = new ArrayList<>(given);
    all.add(new MemoryTransport());
  }

  Transport forUri(URI uri) {
    String scheme = uri.getScheme() == null ? "" : uri.getScheme().toLowerCase(Locale.ROOT);
    Set<String> known = new TreeSet<>();
    for (Transport transport : all) {
      if (transport.schemes().contains(scheme)) {
        return transport;
      }
      known.addAll(transport.schemes());
    }
    if (!discovered) {
      discovered = true;
      ServiceLoader.load(Transport.class, Transport.class.getClassLoader()).forEach(all::add);
      return forUri(uri);
    }
    throw new IllegalArgumentException(
        "no transport for "
            + Addresses.withoutOptions(uri)
            + "; the schemes here are "
            + known
            + (known.contains("tcp") ? "" : ", and tcp needs dev.statecast:statecast-transport"));
  }

  void close() {
    all.forEach(Transport::close);
  }
}
