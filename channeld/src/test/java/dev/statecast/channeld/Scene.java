package dev.statecast.channeld;

import static dev.statecast.testkit.internal.Links.awaitTrue;

import dev.statecast.Connection;
import dev.statecast.Login;
import dev.statecast.World;
import dev.statecast.WorldOptions;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;

/** Worlds behind the real gateway, each through its own tap, that tick together. */
final class Scene implements AutoCloseable {
  /** A world, and the address at which it listens or which it dials. */
  record Member(World world, Tap tap) {
    String at(String name) {
      return tap.uri() + "#" + name;
    }

    int sent() {
      return tap.toGateway.get();
    }

    int received() {
      return tap.fromGateway.get();
    }
  }

  private final List<Member> members = new ArrayList<>();
  private final Random random = new Random(1);

  /** A server whose connections have their token as their account, unless it is "wrong". */
  Member server(String name, WorldOptions options) throws IOException {
    Member server = add(RealGateway.forServers(), options);
    server
        .world()
        .authenticate(
            (peer, token) ->
                CompletableFuture.completedFuture(
                    token.equals("wrong") ? Login.refuse("wrong") : Login.accept(token)));
    server.world().listen(server.at(name));
    return server;
  }

  Member server(String name) throws IOException {
    return server(name, WorldOptions.defaults());
  }

  Member client(String name, String token) throws IOException {
    return client(name, token, WorldOptions.defaults());
  }

  Member client(String name, String token, WorldOptions options) throws IOException {
    Member client = add(RealGateway.forClients(), options);
    client.world().connect(client.at(name), token);
    return client;
  }

  /** Clients whose tokens are their indexes. */
  List<Member> clients(Member server, String name, int count) throws IOException {
    List<Member> clients = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      clients.add(client(name, String.valueOf(i)));
    }
    until("logins", () -> server.world().connections().size() == count);
    return clients;
  }

  static Connection connection(Member server, int index) {
    return server.world().connections().stream()
        .filter(each -> String.valueOf(index).equals(each.account()))
        .findFirst()
        .orElseThrow();
  }

  /** Text that does not compress. */
  String noise(int length) {
    byte[] bytes = new byte[length * 3 / 4];
    random.nextBytes(bytes);
    return Base64.getEncoder().encodeToString(bytes);
  }

  void until(String what, BooleanSupplier condition) {
    awaitTrue(
        what,
        () -> {
          members.forEach(member -> member.world().tick());
          return condition.getAsBoolean();
        });
  }

  void untilAllSee(List<Member> clients, Member server, Hero hero) {
    int id = server.world().netId(hero);
    until(
        "step " + hero.step,
        () ->
            clients.stream()
                .allMatch(client -> matches(client.world().find(id, Hero.class), hero)));
  }

  void close(Member member) {
    members.remove(member);
    member.world().close();
  }

  @Override
  public void close() throws IOException {
    for (Member member : members) {
      member.world().close();
      member.tap().close();
    }
  }

  private static boolean matches(Hero replica, Hero hero) {
    return replica != null && replica.step == hero.step && replica.motto.equals(hero.motto);
  }

  private Member add(URI port, WorldOptions options) throws IOException {
    Member member = new Member(new World(GameSchema.get(), options), Tap.before(port));
    members.add(member);
    return member;
  }
}
