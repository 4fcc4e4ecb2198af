package dev.statecast.tests.types;

import static com.google.common.truth.Truth.assertThat;

import dev.statecast.World;
import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.tests.GameSchema;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A replicator fills a state for any peer, unless a wider view is asked for by name. */
class FillTest {
  @Replicated
  static class FilledCard {
    @ReplicatedProperty int face = 1;
  }

  @Replicated(condition = Condition.OWNER_ONLY)
  static class FilledHiddenCard extends FilledCard {
    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    int back = 2;
  }

  @Replicated(condition = Condition.SERVER_ONLY)
  static class FilledStackedCard extends FilledCard {}

  @Replicated
  static class FilledPlayer {
    @ReplicatedProperty int always = 1;

    @ReplicatedProperty(condition = Condition.SKIP_OWNER)
    int aim = 2;

    @ReplicatedProperty(condition = Condition.INITIAL_ONLY)
    int seat = 3;

    @ReplicatedProperty(condition = Condition.INITIAL_OR_OWNER)
    int chips = 4;

    @ReplicatedProperty(condition = Condition.OWNER_ONLY, component = true)
    FilledCard hand = new FilledCard();

    @ReplicatedProperty(condition = Condition.SERVER_ONLY)
    String password = "hunter2";
  }

  private final World world = new World(GameSchema.get());
  private final FilledCardReplicator cards = FilledCardReplicator.get();
  private final FilledCardState card = new FilledCardState();

  @AfterEach
  void close() {
    world.close();
  }

  @Test
  void eachNarrowerViewDropsSecretsAlsoFromAStateThatIsUsedAgain() {
    FilledPlayer player = new FilledPlayer();
    FilledPlayerState state = new FilledPlayerState();
    FilledPlayerState expected = new FilledPlayerState().setAlways(1).setAim(2).setSeat(3);

    FilledPlayerReplicator.get().fillEverything(player, state, world);
    assertThat(state.getPassword()).isEqualTo("hunter2");

    FilledPlayerReplicator.get().fillForOwner(player, state, world);
    assertThat(List.of(state.hasPassword(), state.hasHand(), state.hasChips()))
        .isEqualTo(List.of(false, true, true));

    FilledPlayerReplicator.get().fill(player, state, world);
    assertThat(state).isEqualTo(expected);
  }

  @Test
  void aSecretClassHidesEveryLayer() {
    FilledHiddenCard hidden = new FilledHiddenCard() {};
    FilledHiddenCardState own = new FilledHiddenCardState();
    FilledHiddenCardReplicator.get().fill(hidden, own, world);
    assertThat(own.isEmpty()).isTrue();

    assertThat(viewsOf(new FilledCard())).isEqualTo(List.of(true, true, true));
    assertThat(viewsOf(hidden)).isEqualTo(List.of(false, true, true));
    assertThat(viewsOf(new FilledStackedCard())).isEqualTo(List.of(false, false, true));
  }

  @Test
  void aSecretComponentIsHidden() {
    FilledPlayer player = new FilledPlayer();
    world.spawn(player);
    world.tick();

    assertThat(viewsOf(player.hand)).isEqualTo(List.of(false, true, true));
  }

  @Test
  void anInitialOnlyValueIsTheOneThatTheWorldHasSent() {
    FilledPlayer player = new FilledPlayer();
    FilledPlayerState state = new FilledPlayerState();
    world.spawn(player);
    player.seat = 5;
    FilledPlayerReplicator.get().fill(player, state, world);
    assertThat(state.getSeat()).isEqualTo(5);
    world.tick();
    player.seat = 6;

    FilledPlayerReplicator.get().fillEverything(player, state, world);
    assertThat(state.getSeat()).isEqualTo(6);
    FilledPlayerReplicator.get().fillForOwner(player, state, world);
    assertThat(state.getSeat()).isEqualTo(5);
    FilledPlayerReplicator.get().fill(player, state, world);
    assertThat(state.getSeat()).isEqualTo(5);
  }

  /** Whether any peer, the owner and the authority are given its face. */
  private List<Boolean> viewsOf(FilledCard actor) {
    cards.fill(actor, card, world);
    boolean anyone = card.hasFace();
    cards.fillForOwner(actor, card, world);
    boolean owner = card.hasFace();
    cards.fillEverything(actor, card, world);
    return List.of(anyone, owner, card.hasFace());
  }
}
