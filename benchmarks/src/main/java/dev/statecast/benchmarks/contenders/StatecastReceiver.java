package dev.statecast.benchmarks.contenders;

import dev.statecast.Connection;
import dev.statecast.World;
import dev.statecast.benchmarks.GameSchema;
import dev.statecast.benchmarks.workload.Character;
import java.util.List;
import java.util.Objects;

/** The whole of a client's {@code tick()}, fed by a server over {@code mem://}. */
final class StatecastReceiver implements Receiver {
  private final World client = new World(GameSchema.get());
  private final World server = new World(GameSchema.get());
  private final Connection connection;
  private final List<?> crowd;

  StatecastReceiver(List<?> crowd) {
    this.crowd = crowd;
    crowd.forEach(server::spawn);
    connection = client.connect(server.listen("mem://benchmark"));
  }

  @Override
  public void prepare() {
    server.tick();
  }

  @Override
  public long frame() {
    long before = connection.bytesReceived();
    client.tick();
    return connection.bytesReceived() - before;
  }

  @Override
  public Character replica(int index) {
    return replica(index, Character.class);
  }

  <T> T replica(int index, Class<T> type) {
    return Objects.requireNonNull(client.find(server.netId(crowd.get(index)), type));
  }

  @Override
  public void close() {
    client.close();
    server.close();
  }
}
