package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Change;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Declaration.Kind;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Follows an RPC's parameters by the names in two locks. Arguments travel by position, so an older
 * caller's would land in other parameters, and the types need not show it.
 */
final class MovedParameters {
  private MovedParameters() {}

  /** A breaking change for each RPC that has a parameter in another's place. */
  static List<Change> thatMove(Description before, Description after) {
    List<Change> changes = new ArrayList<>();
    for (Declaration now : after.numbered(Kind.RPC)) {
      Declaration old = before.find(Kind.RPC, now.number());
      if (old != null && !now.isRemoved() && old.sharesNameWith(now)) {
        List<String> moves = moves(old, now);
        if (!moves.isEmpty()) {
          changes.add(
              new Change(
                  Change.Effect.BREAKING,
                  now.name(),
                  "",
                  "has " + String.join(" and ", moves) + ", and arguments go by position"));
        }
      }
    }
    return changes;
  }

  private static List<String> moves(Declaration old, Declaration now) {
    Map<String, Member> places = new HashMap<>();
    for (Member each : old.members()) {
      String name = each.attributes().get(Attributes.PARAMETER);
      if (name != null && !(each.isRemoved() && places.containsKey(name))) {
        places.put(name, each);
      }
    }
    List<String> moves = new ArrayList<>();
    for (Member each : now.members()) {
      String name = each.attributes().get(Attributes.PARAMETER);
      Member here = old.member(each.number());
      String nameHere = here == null ? null : here.attributes().get(Attributes.PARAMETER);
      if (name == null || each.isRemoved() || name.equals(nameHere)) {
        continue;
      }
      Member earlier = places.get(name);
      if (earlier != null) {
        moves.add('"' + name + "\" as " + each.name() + " instead of " + earlier.name());
      } else if (here != null && nameHere != null && here.isRemoved()) {
        moves.add('"' + name + "\" in the place of the removed \"" + nameHere + '"');
      }
    }
    return moves;
  }
}
