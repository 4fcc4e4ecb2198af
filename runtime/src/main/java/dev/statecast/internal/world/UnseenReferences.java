package dev.statecast.internal.world;

import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.ReferenceVisitor;
import dev.statecast.internal.value.ReferenceVisitor.Verdict;
import java.util.ArrayList;
import java.util.List;

/**
 * A borrower has null for a reference whose target it does not see. That must not count as its own
 * change, or the lender would lose the reference.
 */
final class UnseenReferences {
  private static final ReferenceVisitor CLEAR_UNSEEN =
      handle -> handle.actor == null ? Verdict.CLEAR : Verdict.KEEP;

  private record Property(LayerTable table, int row, Field field) {}

  private UnseenReferences() {}

  /** Makes the stored values of a newly borrowed actor those from which its changes are counted. */
  static void setAside(Engine engine, Entry entry) {
    List<Property> cleared = new ArrayList<>();
    for (LayerView view : entry.model().views) {
      LayerTable table = entry.layer(view.layer);
      int row = entry.row;
      for (Field field : view.layer.referenceFields) {
        if (table.visitReferences(row, field, CLEAR_UNSEEN, engine.context)) {
          cleared.add(new Property(table, row, field));
        }
      }
    }
    entry.ties().missesReferences = !cleared.isEmpty();
    entry.ties().borrowedStamp = engine.context.stamp++;
    engine.diffing = true;
    try {
      cleared.forEach(property -> replaceIfReshaped(property, entry.borrowedStamp()));
    } finally {
      engine.diffing = false;
    }
  }

  /** A queue or a key holds no gap where a reference was, so its changes would not fit at home. */
  private static void replaceIfReshaped(Property property, int borrowedStamp) {
    LayerTable table = property.table();
    table.capture(property.row(), property.field());
    if (table.stamp(property.row(), property.field()) > borrowedStamp) {
      table.putObject(property.row(), property.field(), null);
      table.capture(property.row(), property.field());
    }
  }
}
