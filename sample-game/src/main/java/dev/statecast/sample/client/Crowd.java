package dev.statecast.sample.client;

import dev.statecast.NetworkConditions;
import dev.statecast.sample.data.GameData;
import java.util.ArrayList;
import java.util.List;

/** Bots on one server, each with its own world and connection. */
public final class Crowd implements AutoCloseable {
  private static final List<String> NAMES =
      List.of("Ash", "Birch", "Cedar", "Elder", "Fern", "Hazel", "Ivy", "Rowan");

  private final List<Bot> bots = new ArrayList<>();
  private final GameData data;
  private final String uri;
  private final NetworkConditions network;

  public Crowd(GameData data, String uri, NetworkConditions network) {
    this.data = data;
    this.uri = uri;
    this.network = network;
  }

  public void growTo(int count) {
    for (int i = bots.size(); i < count; i++) {
      String name = NAMES.get(i % NAMES.size()) + (i < NAMES.size() ? "" : i / NAMES.size());
      bots.add(new Bot(GameClient.over(network.withSeed(i), data, uri, name), name.hashCode()));
    }
  }

  public List<GameClient> clients() {
    return bots.stream().map(Bot::client).toList();
  }

  public void frame() {
    bots.forEach(Bot::frame);
  }

  @Override
  public void close() {
    clients().forEach(GameClient::close);
  }
}
