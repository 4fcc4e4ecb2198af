package game;

import dev.statecast.World;
import dev.statecast.annotations.Schema;

@Schema(adapters = Price.AsCents.class)
public final class Show {
  public static void main(String[] args) {
    try (World server = new World(GameSchema.get());
        World client = new World(GameSchema.get())) {
      Hero hero = new Hero(30, "Sir", new Stats(4), new AutoValue_Price(250));
      hero.getTags().add("brave");
      server.spawn(hero);
      client.connect(server.listen("mem://game"));
      for (int frame = 0; frame < 10; frame++) {
        server.tick();
        client.tick();
      }
      client.all(Hero.class).forEach(System.out::println);
    }
  }
}
