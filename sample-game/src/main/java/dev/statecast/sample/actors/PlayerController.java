package dev.statecast.sample.actors;

import dev.statecast.annotations.Condition;
import dev.statecast.annotations.Replicated;
import dev.statecast.annotations.ReplicatedProperty;
import dev.statecast.annotations.Rpc;
import dev.statecast.annotations.To;
import dev.statecast.sample.data.Looks;
import org.jspecify.annotations.Nullable;

/**
 * All that a player can ask for. A client calls these through {@code PlayerControllerRpc}, which
 * only the owner may do, and the server's subclass answers them. Any argument may arrive as null.
 */
@Replicated(condition = Condition.OWNER_ONLY)
public class PlayerController extends Controller {

  /** The player whose invitation to a party is open. */
  @ReplicatedProperty public @Nullable String invitedBy;

  /** Of the last {@link Order} that the hero has taken. */
  @ReplicatedProperty public int lastClick;

  /** For a client with no simulation, such as the web page. Others give an {@link Order}. */
  @Rpc(To.AUTHORITY)
  public void walkTo(float x, float y) {}

  @Rpc(To.AUTHORITY)
  public void attack(@Nullable Character enemy) {}

  @Rpc(To.AUTHORITY)
  public void restyle(@Nullable Looks looks) {}

  @Rpc(To.AUTHORITY)
  public void buy(@Nullable String item) {}

  @Rpc(To.AUTHORITY)
  public void sell(@Nullable Item item) {}

  @Rpc(To.AUTHORITY)
  public void equip(@Nullable Item item) {}

  @Rpc(To.AUTHORITY)
  public void unequip(@Nullable Item item) {}

  @Rpc(To.AUTHORITY)
  public void learn(@Nullable String spell) {}

  @Rpc(To.AUTHORITY)
  public void forget(@Nullable String spell) {}

  @Rpc(To.AUTHORITY)
  public void memorise(@Nullable String spell) {}

  /** With no target, a harmful spell is cast on the hero's enemy, and any other on the hero. */
  @Rpc(To.AUTHORITY)
  public void cast(@Nullable String spell, @Nullable Character target) {}

  @Rpc(To.AUTHORITY)
  public void acceptQuest(@Nullable String quest) {}

  @Rpc(To.AUTHORITY)
  public void abandonQuest(@Nullable String quest) {}

  @Rpc(To.AUTHORITY)
  public void tame(@Nullable Character creature) {}

  @Rpc(To.AUTHORITY)
  public void release(@Nullable Character pet) {}

  @Rpc(To.AUTHORITY)
  public void ride(@Nullable Character pet) {}

  @Rpc(To.AUTHORITY)
  public void dismount() {}

  @Rpc(To.AUTHORITY)
  public void invite(@Nullable String player) {}

  @Rpc(To.AUTHORITY)
  public void acceptInvitation() {}

  @Rpc(To.AUTHORITY)
  public void leaveParty() {}

  /** Team 0 is no guild. */
  @Rpc(To.AUTHORITY)
  public void joinGuild(int team) {}

  /** The player is whom to whisper to; no other audience needs one. */
  @Rpc(To.AUTHORITY)
  public void say(@Nullable Audience audience, @Nullable String player, @Nullable String text) {}
}
