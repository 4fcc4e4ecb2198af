package dev.statecast.prediction.internal.rollback;

import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.Handle;
import dev.statecast.internal.value.ReferenceVisitor;
import java.util.ArrayList;
import java.util.List;

/**
 * Drops the members that are not spawned, once no spawned actor leads to them. Until then a step
 * can read a despawned target, so it must roll back and reach a late joiner.
 */
final class Sweeper implements ReferenceVisitor {
  private final Members members;
  private final List<Member> reached = new ArrayList<>();
  private int search;

  Sweeper(Members members) {
    this.members = members;
  }

  void sweep() {
    if (!members.hasUnspawned()) {
      return;
    }
    search++;
    for (int i = 0; i < members.tables.size(); i++) {
      MemberTable table = members.tables.get(i);
      for (int row = 0; table.model.holdsReferences && row < table.rows.size(); row++) {
        if (table.rows.get(row).record != null) {
          follow(table.rows.get(row));
        }
      }
    }
    while (!reached.isEmpty()) {
      follow(reached.remove(reached.size() - 1));
    }
    for (int i = 0; i < members.tables.size(); i++) {
      MemberTable table = members.tables.get(i);
      for (int row = table.rows.size() - 1; row >= 0; row--) {
        Member member = table.rows.get(row);
        if (member.record == null && member.reachedIn != search) {
          members.move(member, null);
        }
      }
    }
  }

  @Override
  public Verdict visit(Handle handle) {
    if (handle instanceof Member member && member.record == null && member.reachedIn != search) {
      member.reachedIn = search;
      reached.add(member);
    }
    return Verdict.KEEP;
  }

  private void follow(Member member) {
    for (LayerCopy layer : member.table.layers) {
      for (Field field : member.table.model.views[layer.depth()].layer.referenceFields) {
        layer.kept.visitReferences(member.row, field, this, members.context);
      }
    }
  }
}
