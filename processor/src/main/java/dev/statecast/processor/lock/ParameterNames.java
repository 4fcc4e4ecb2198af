package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Writes the names of RPCs' parameters into a lock's entries. They go nowhere else, because a class
 * that is not compiled again may lack them.
 */
final class ParameterNames {
  private ParameterNames() {}

  /**
   * The entries with today's names, or the lock's where today's are unknown.
   *
   * @param known for a member such as {@code Hero$pay.arg1}, its parameter's name
   */
  static Description add(Description entries, Description locked, Map<String, String> known) {
    return rename(
        entries,
        (rpc, member) -> {
          String name = known.get(rpc.name() + "." + member.name());
          return name != null ? name : nameIn(locked, rpc, member);
        });
  }

  /** The entries with a name only where the lock has one. */
  static Description asFarAsIn(Description locked, Description entries) {
    return rename(
        entries,
        (rpc, member) -> nameIn(locked, rpc, member) == null ? null : nameIn(entries, rpc, member));
  }

  private static @Nullable String nameIn(Description where, Declaration rpc, Member member) {
    Declaration there = where.find(Declaration.Kind.RPC, rpc.number());
    Member same = there == null ? null : there.member(member.number());
    return same == null ? null : same.attributes().get(Attributes.PARAMETER);
  }

  private static Description rename(
      Description entries, BiFunction<Declaration, Member, @Nullable String> names) {
    List<Declaration> all = new ArrayList<>();
    for (Declaration each : entries.declarations()) {
      List<Member> members = new ArrayList<>();
      for (Member member : each.members()) {
        String name = each.kind() == Declaration.Kind.RPC ? names.apply(each, member) : null;
        Attributes others = member.attributes().without(Attributes.PARAMETER);
        members.add(member.with(name == null ? others : others.with(Attributes.PARAMETER, name)));
      }
      all.add(each.with(each.attributes(), members));
    }
    return new Description(all);
  }
}
