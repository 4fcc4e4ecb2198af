package dev.statecast.channeld;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.net.URI;
import java.util.UUID;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** The running gateway that the property {@code channeld} names, by its two addresses. */
final class RealGateway {
  /** Marks tests that are skipped without it. */
  @Target(ElementType.TYPE)
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIfSystemProperty(
      named = "channeld",
      matches = ".+,.+",
      disabledReason = "needs -Dchanneld=SERVERS_URI,CLIENTS_URI; see docs/guides/gateway.md")
  @interface Needed {}

  private RealGateway() {}

  static URI forServers() {
    return URI.create(System.getProperty("channeld").split(",", -1)[0]);
  }

  static URI forClients() {
    return URI.create(System.getProperty("channeld").split(",", -1)[1]);
  }

  static boolean speaksKcp() {
    return Address.parse(forClients()).isKcp();
  }

  static String freeName() {
    return UUID.randomUUID().toString();
  }

  static URI impatient(URI port, String name) {
    return URI.create(port + (port.getQuery() == null ? "?" : "&") + "wait=2000#" + name);
  }
}
