package dev.statecast.testkit;

import dev.statecast.NetworkConditions;
import dev.statecast.internal.conditions.LinkSimulator;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;

/** What the worlds of one {@link TestNetwork} share. */
final class Medium {
  final Map<URI, TestTransport.Listener> listeners = new HashMap<>();
  long nanos;
  final LinkSimulator simulator = new LinkSimulator(NetworkConditions.perfect(), () -> nanos);
  boolean hasDatagrams;
}
