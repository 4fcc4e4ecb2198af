package dev.statecast.benchmarks.contenders;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import dev.statecast.benchmarks.workload.Character;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads each of Kryo's snapshots into the replicas of the last one, so that a game may hold them.
 */
final class KryoReceiver implements Receiver {
  private final KryoSnapshots sender;
  private final Kryo kryo = KryoSnapshots.newKryo();
  private final Input input = new Input();
  private final List<Character> replicas = new ArrayList<>();
  private int next;

  KryoReceiver(List<Character> crowd) {
    sender = new KryoSnapshots(crowd);
    kryo.getRegistration(Character.class).setInstantiator(this::nextReplica);
  }

  @Override
  public void prepare() {
    int length = (int) sender.frame();
    input.setBuffer(sender.output(), 0, length);
  }

  @Override
  public long frame() {
    next = 0;
    input.setPosition(0);
    while (input.position() < input.limit()) {
      kryo.readObject(input, Character.class);
    }
    return input.limit();
  }

  @Override
  public Character replica(int index) {
    return replicas.get(index);
  }

  private Character nextReplica() {
    if (next == replicas.size()) {
      replicas.add(new Character());
    }
    return replicas.get(next++);
  }
}
