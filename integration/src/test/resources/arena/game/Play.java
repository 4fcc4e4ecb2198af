package game;

import static java.util.stream.Collectors.toList;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.statecast.Connection;
import dev.statecast.World;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Prints what a client sees. The hero fights once the client has it, so both kinds of frame run. */
public final class Play {
  private Play() {}

  public static void main(String[] args) throws IOException {
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      Match match = new Match();
      Hero hero = Hero.in(match);
      server.spawn(match);
      server.spawn(hero);
      Connection connection = client.connect(server.listen(args[0]));
      tickUntil(() -> !client.all(Hero.class).isEmpty(), connection, server, client);
      Hero replica = client.all(Hero.class).get(0);
      hero.fight();
      tickUntil(() -> replica.x() != 0, connection, server, client);
      System.out.println(replica);

      server.setOwner(hero, server.connections().get(0));
      HeroRpc.hear(server, hero, Mode.IDLE);
      HeroRpc.blink(server, hero);
      tickUntil(() -> replica.heard != null, connection, server, client);
      server.on(
          Taunt.class,
          (from, taunt) ->
              System.out.println(taunt.text() + " at " + taunt.stats() + " " + (taunt.by() == hero)));
      client.sendToServer(new Taunt("boo", replica, new Stats(4)));
      CompletableFuture<List<Item>> halves = HeroRpc.split(client, replica, new Item("arrow", 3), 1, 2);
      tickUntil(halves::isDone, connection, server, client);
      System.out.println("heard " + replica.heard + " and split into " + halves.join());

      Spell.castAll(server);
      tickUntil(() -> !client.all(Spell.class).isEmpty(), connection, server, client);
      System.out.println("spells " + client.all(Spell.class).stream().map(Spell::toString).sorted().collect(toList()));
    }
    System.out.println("streamed health " + throughStreams(new HeroState().setHealth(5)).getHealth());
    try {
      new HeroState().mergeFrom(new byte[] {-1});
    } catch (InvalidProtocolBufferException expected) {
      System.out.println("bad bytes refused");
    }
    System.out.println("descriptors " + Arrays.hashCode(GameSchema.get().descriptorSet()));
  }

  private static HeroState throughStreams(HeroState state) throws IOException {
    byte[] bytes = new byte[state.toByteArray().length];
    state.writeTo(CodedOutputStream.newInstance(bytes));
    HeroState copy = new HeroState();
    copy.mergeFrom(CodedInputStream.newInstance(bytes));
    return copy;
  }

  private static void tickUntil(BooleanSupplier done, Connection connection, World... worlds) {
    while (!done.getAsBoolean()) {
      if (connection.closeReason() != null) {
        throw new IllegalStateException(connection.closeReason());
      }
      for (World world : worlds) {
        world.tick();
      }
      Thread.yield();
    }
  }
}
