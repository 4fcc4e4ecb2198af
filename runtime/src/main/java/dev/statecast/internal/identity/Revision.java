package dev.statecast.internal.identity;

import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;

/**
 * How recent one copy of an actor is. An old copy that is loaded may migrate before it meets the
 * newer one, so what counts is how often each had migrated when the two diverged.
 *
 * @param migrationsAtLoad its migrations in the save from which it was last loaded
 */
public record Revision(long loads, long migrationsAtLoad, long migrations) {
  static final Revision FIRST = new Revision(0, 0, 0);

  static Revision read(WireReader in) {
    return new Revision(in.varint64(), in.varint64(), in.varint64());
  }

  void write(WireWriter out) {
    out.varint64(loads);
    out.varint64(migrationsAtLoad);
    out.varint64(migrations);
  }

  Revision afterLoad() {
    return new Revision(loads + 1, migrations, migrations);
  }

  Revision afterMigrations(int count) {
    return new Revision(loads, migrationsAtLoad, migrations + count);
  }

  /** Above 0 if this copy is the later one, and 0 if both come from one state. */
  int compareWith(Revision other) {
    return Long.compare(
        loads < other.loads ? migrations : migrationsAtLoad,
        other.loads < loads ? other.migrations : other.migrationsAtLoad);
  }
}
