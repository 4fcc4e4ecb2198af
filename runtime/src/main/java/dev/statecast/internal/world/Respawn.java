package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a family of own actors new NetIds, and changes nothing else that the game can see. */
final class Respawn {
  private record Member(
      Object actor,
      @Nullable Object parent,
      @Nullable Condition heldAs,
      @Nullable Condition secrecy,
      @Nullable Identity identity,
      boolean dormant) {}

  private Respawn() {}

  static void family(Engine engine, Entry root) {
    List<Member> members = new ArrayList<>();
    for (Entry entry : root.family()) {
      Object parent = entry.parent() == null ? null : entry.parent().actor;
      members.add(
          new Member(
              entry.actor(),
              parent,
              entry.heldAs(),
              entry.secrecy(),
              entry.identity(),
              entry.dormant));
    }
    Placement placement = Placement.of(engine, root);
    Peer owner = root.owner();
    Object top = root.actor();
    engine.authority.despawn(root);
    members.forEach(member -> spawn(engine, member));
    Entry again = engine.actors.require(top);
    if (placement == null) {
      engine.channels.add(again, engine.channels.global);
    } else {
      placement.apply(engine, again);
    }
    engine.authority.setOwner(again, owner);
  }

  private static void spawn(Engine engine, Member member) {
    Entry entry = engine.authority.spawn(member.actor, null);
    if (member.parent != null) {
      engine.families.setParent(entry, engine.actors.require(member.parent), member.heldAs);
    }
    Secrecy.set(engine, entry, member.secrecy);
    engine.dormancy.setDormant(member.actor, member.dormant);
    if (member.identity != null) {
      engine.census.register(entry, member.identity);
    }
  }
}
