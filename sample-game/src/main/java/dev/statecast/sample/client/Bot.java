package dev.statecast.sample.client;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.Portal;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.data.Spot;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Predicate;

/** Plays by itself, with no more knowledge and no more rights than a person has. */
public final class Bot {
  private static final int FRAMES_BETWEEN_THOUGHTS = 10;
  private static final double HUNTING_RANGE = 16;
  private static final double TAMING_RANGE = 5;
  private static final List<String> CHATTER =
      List.of(
          "Goblins south-east of the shrine!",
          "Has anyone seen my horse?",
          "The forest is full of wolves today.",
          "Saving up for a runeblade.",
          "Well fought!");

  private final GameClient client;
  private final Random random;
  private boolean hasSettledIn;

  public Bot(GameClient client, long seed) {
    this.client = client;
    random = new Random(seed);
  }

  public GameClient client() {
    return client;
  }

  public void frame() {
    client.world().receive();
    if (random.nextInt(FRAMES_BETWEEN_THOUGHTS) == 0) {
      client.scene().filter(scene -> scene.hero().isAlive()).ifPresent(this::think);
    }
    client.world().send();
  }

  private void think(Scene scene) {
    Typing typing = new Typing(scene, client.journal());
    if (!hasSettledIn) {
      hasSettledIn = true;
      scene.state().quests.keySet().stream()
          .limit(3)
          .forEach(quest -> typing.enter("/quest " + quest));
      typing.enter("/guild " + (1 + random.nextInt(2)));
    }
    socialise(scene, typing);
    if (scene.hero().target != null) {
      oneOf(scene.memorisedSpells()).ifPresent(scene::cast);
    } else if (scene.pets().isEmpty() && nearby(scene, scene::isWild, TAMING_RANGE).isPresent()) {
      typing.enter("/tame");
      typing.enter("/ride");
    } else if (scene.hero().stance == Stance.WAITING) {
      move(scene);
    }
  }

  private void socialise(Scene scene, Typing typing) {
    if (scene.me().invitedBy != null) {
      typing.enter("/accept");
    }
    if (scene.hero().party == 0 && random.nextInt(20) == 0) {
      oneOf(scene.state().players).ifPresent(player -> typing.enter("/invite " + player.name()));
    }
    if (random.nextInt(100) == 0) {
      oneOf(CHATTER).ifPresent(typing::enter);
    }
  }

  private void move(Scene scene) {
    Optional<Character> prey = nearby(scene, scene::isEnemy, HUNTING_RANGE);
    if (prey.isPresent() && scene.hero().health.fraction() > 0.5 && random.nextBoolean()) {
      PlayerControllerRpc.attack(scene.world(), scene.me(), prey.get());
      return;
    }
    Spot goal =
        oneOf(scene.portals())
            .filter(portal -> random.nextInt(8) == 0)
            .map(Portal::spot)
            .orElse(scene.hero().spot().within(HUNTING_RANGE, random));
    client.walkTo(goal);
  }

  private static Optional<Character> nearby(
      Scene scene, Predicate<Character> wanted, double range) {
    return scene.nearest(wanted).filter(other -> scene.hero().distanceTo(other) <= range);
  }

  private <T> Optional<T> oneOf(List<T> choices) {
    return choices.isEmpty()
        ? Optional.empty()
        : Optional.of(choices.get(random.nextInt(choices.size())));
  }
}
