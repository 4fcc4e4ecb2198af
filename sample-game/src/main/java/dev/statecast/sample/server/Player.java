package dev.statecast.sample.server;

import static dev.statecast.sample.server.Refusal.require;

import dev.statecast.Connection;
import dev.statecast.annotations.ReplicatedAsParent;
import dev.statecast.sample.actors.Audience;
import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Item;
import dev.statecast.sample.actors.Notice;
import dev.statecast.sample.actors.PlayerController;
import dev.statecast.sample.actors.Stance;
import dev.statecast.sample.actors.Walking;
import dev.statecast.sample.actors.Zone;
import dev.statecast.sample.data.Looks;
import dev.statecast.sample.data.Spot;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The server's side of one player: it hands each intention to the rule that checks it. It reaches
 * the client as a plain {@link PlayerController}.
 */
@ReplicatedAsParent
final class Player extends PlayerController {
  private final Realm realm;
  private final Allowance intentions = new Allowance(50, GameState.frames(1));
  private final Allowance lines = new Allowance(10, GameState.frames(5));

  Player(Realm realm) {
    this.realm = realm;
  }

  Character hero() {
    return (Character) Objects.requireNonNull(pawn);
  }

  Connection connection() {
    return Objects.requireNonNull(realm.world.owner(this));
  }

  /** Whether this server rules the player. */
  boolean isHere() {
    return realm.world.isMine(this) && realm.world.owner(this) != null;
  }

  void tell(String text) {
    realm.world.send(connection(), new Notice(text));
  }

  @Override
  public void steer() {
    Character hero = hero();
    Character enemy = realm.combat.enemyOf(hero);
    if (enemy != null) {
      realm.combat.fight(hero, enemy);
    } else if (realm.zones.usePortal(hero) || hero.goal == null || hero.stance != Stance.WALKING) {
      hero.halt(Stance.WAITING);
    }
  }

  @Override
  public void walkTo(float x, float y) {
    attemptAlive(
        () -> {
          require(Float.isFinite(x) && Float.isFinite(y), "There is no such place.");
          Walking.send(hero(), new Spot(x, y), realm.world);
        });
  }

  @Override
  public void attack(@Nullable Character enemy) {
    attemptAlive(
        () -> {
          hero().target = realm.combat.checkEnemy(hero(), enemy, Zone.VIEW_RADIUS);
          hero().halt(Stance.WAITING);
        });
  }

  @Override
  public void restyle(@Nullable Looks looks) {
    attempt(() -> realm.templates.restyle(hero(), looks));
  }

  @Override
  public void buy(@Nullable String item) {
    attemptAlive(() -> realm.shop.buy(hero(), item));
  }

  @Override
  public void sell(@Nullable Item item) {
    attemptAlive(() -> realm.shop.sell(hero(), item));
  }

  @Override
  public void equip(@Nullable Item item) {
    attemptAlive(() -> realm.shop.equip(hero(), item));
  }

  @Override
  public void unequip(@Nullable Item item) {
    attemptAlive(() -> realm.shop.unequip(hero(), item));
  }

  @Override
  public void learn(@Nullable String spell) {
    attemptAlive(() -> realm.magic.learn(hero(), spell));
  }

  @Override
  public void forget(@Nullable String spell) {
    attemptAlive(() -> realm.magic.forget(hero(), spell));
  }

  @Override
  public void memorise(@Nullable String spell) {
    attemptAlive(() -> realm.magic.memorise(hero(), spell));
  }

  @Override
  public void cast(@Nullable String spell, @Nullable Character target) {
    attemptAlive(() -> realm.magic.cast(hero(), spell, target));
  }

  @Override
  public void acceptQuest(@Nullable String quest) {
    attempt(() -> realm.quests.accept(hero(), quest));
  }

  @Override
  public void abandonQuest(@Nullable String quest) {
    attempt(() -> realm.quests.abandon(hero(), quest));
  }

  @Override
  public void tame(@Nullable Character creature) {
    attemptAlive(() -> realm.pets.tame(hero(), creature));
  }

  @Override
  public void release(@Nullable Character pet) {
    attemptAlive(() -> realm.pets.release(hero(), pet));
  }

  @Override
  public void ride(@Nullable Character pet) {
    attemptAlive(() -> realm.pets.ride(hero(), pet));
  }

  @Override
  public void dismount() {
    hero().mount = null;
  }

  @Override
  public void invite(@Nullable String player) {
    attemptAloud(() -> realm.parties.invite(this, realm.players.named(player)));
  }

  @Override
  public void acceptInvitation() {
    attempt(() -> realm.parties.accept(this));
  }

  @Override
  public void leaveParty() {
    attempt(() -> realm.parties.leave(this));
  }

  @Override
  public void joinGuild(int team) {
    attempt(() -> realm.chat.joinGuild(hero(), team));
  }

  @Override
  public void say(@Nullable Audience audience, @Nullable String player, @Nullable String text) {
    attemptAloud(() -> realm.chat.say(this, audience, player, text));
  }

  /** For what other players have to read. */
  private void attemptAloud(Runnable intention) {
    attempt(
        () -> {
          require(lines.take(realm.frame()), "You are talking too fast.");
          intention.run();
        });
  }

  private void attemptAlive(Runnable intention) {
    attempt(
        () -> {
          require(hero().isAlive(), "You are dead.");
          intention.run();
        });
  }

  /** A flood is ignored, since answering it would be a flood too. */
  private void attempt(Runnable intention) {
    try {
      if (isHere() && intentions.take(realm.frame())) {
        intention.run();
      }
    } catch (Refusal refusal) {
      tell(String.valueOf(refusal.getMessage()));
    }
  }
}
