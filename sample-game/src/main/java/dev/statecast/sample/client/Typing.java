package dev.statecast.sample.client;

import dev.statecast.World;
import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.PlayerControllerRpc;
import dev.statecast.sample.actors.Presence;
import dev.statecast.sample.data.Looks;
import dev.statecast.sample.data.Names;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns what a player types into calls: chat, or a command that starts with a slash. */
public final class Typing {
  private static final List<String> HELP =
      List.of(
          "/p TEXT, /g TEXT, /w NAME TEXT: to your party, your guild or one player",
          "/who [ZONE], /invite NAME, /accept, /leave, /guild NUMBER",
          "/buy, /sell, /equip, /unequip ITEM; /learn, /forget, /memorise SPELL",
          "/quest, /abandon QUEST; /tame, /release, /ride; /looks GENDER FACE HAIR BEARD");

  private final Scene scene;
  private final Journal journal;
  private final World world;
  private final PlayerController me;
  private final Character hero;

  public Typing(Scene scene, Journal journal) {
    this.scene = scene;
    this.journal = journal;
    world = scene.world();
    me = scene.me();
    hero = scene.hero();
  }

  public void enter(String line) {
    if (line.startsWith("/")) {
      command(Names.key(firstWord(line.substring(1))), afterFirstWord(line));
    } else if (!line.isBlank()) {
      PlayerControllerRpc.say(world, me, Audience.ZONE, null, line);
    }
  }

  private void command(String verb, String rest) {
    switch (verb) {
      case "p" -> PlayerControllerRpc.say(world, me, Audience.PARTY, null, rest);
      case "g" -> PlayerControllerRpc.say(world, me, Audience.GUILD, null, rest);
      case "w" ->
          PlayerControllerRpc.say(
              world, me, Audience.WHISPER, firstWord(rest), afterFirstWord(rest));
      case "who" -> who(rest);
      case "invite" -> PlayerControllerRpc.invite(world, me, rest);
      case "accept" -> PlayerControllerRpc.acceptInvitation(world, me);
      case "leave" -> PlayerControllerRpc.leaveParty(world, me);
      case "guild" -> PlayerControllerRpc.joinGuild(world, me, number(rest));
      case "buy" ->
          choose(scene.state().wares, rest, () -> PlayerControllerRpc.buy(world, me, rest));
      case "sell" -> PlayerControllerRpc.sell(world, me, item(hero.inventory, rest));
      case "equip" -> PlayerControllerRpc.equip(world, me, item(hero.inventory, rest));
      case "unequip" -> PlayerControllerRpc.unequip(world, me, item(hero.equipment.values(), rest));
      case "learn" ->
          choose(scene.state().spells, rest, () -> PlayerControllerRpc.learn(world, me, rest));
      case "forget" -> PlayerControllerRpc.forget(world, me, rest);
      case "memorise" -> PlayerControllerRpc.memorise(world, me, rest);
      case "quest" ->
          choose(
              scene.state().quests, rest, () -> PlayerControllerRpc.acceptQuest(world, me, rest));
      case "abandon" -> PlayerControllerRpc.abandonQuest(world, me, rest);
      case "tame" -> PlayerControllerRpc.tame(world, me, scene.nearest(scene::isWild).orElse(null));
      case "release" -> PlayerControllerRpc.release(world, me, pet(any -> true));
      case "ride" -> rideOrDismount();
      case "looks" -> restyle(Names.key(rest).split("\\s+", -1));
      default -> HELP.forEach(journal::note);
    }
  }

  private void who(String zone) {
    List<Presence> players = zone.isEmpty() ? scene.state().players : scene.state().playersIn(zone);
    journal.note(players.size() + " online: " + players.stream().map(Presence::name).toList());
  }

  /** With no name, lists what there is to choose from. */
  private void choose(Map<String, ?> choices, String name, Runnable call) {
    if (name.isEmpty()) {
      journal.note("Choose from " + choices.keySet());
    } else {
      call.run();
    }
  }

  private void rideOrDismount() {
    if (hero.mount == null) {
      PlayerControllerRpc.ride(world, me, pet(pet -> pet.body.rideable()));
    } else {
      PlayerControllerRpc.dismount(world, me);
    }
  }

  private void restyle(String[] words) {
    if (words.length != 4 || !words[0].matches("female|male")) {
      journal.note("For example: /looks female 1 2 0");
      return;
    }
    Looks.Gender gender = Looks.Gender.valueOf(words[0].toUpperCase(Locale.ROOT));
    Looks looks = new Looks(gender, number(words[1]), number(words[2]), number(words[3]));
    PlayerControllerRpc.restyle(world, me, looks);
  }

  private @Nullable Character pet(Predicate<Character> wanted) {
    return scene.pets().stream().filter(wanted).findFirst().orElse(null);
  }

  private static @Nullable Item item(Collection<Item> items, String name) {
    return items.stream()
        .filter(item -> item.kind.name().equals(Names.key(name)))
        .findFirst()
        .orElse(null);
  }

  /** What is no number becomes -1, which the server refuses with its reason. */
  private static int number(String text) {
    return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : -1;
  }

  private static String firstWord(String text) {
    return text.split(" ", 2)[0];
  }

  private static String afterFirstWord(String text) {
    return text.substring(firstWord(text).length()).strip();
  }
}
