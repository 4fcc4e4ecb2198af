package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Renaming;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A lock's numbers for a class whose code has its simple name, and the lock a qualified one. */
record NamesakeNumbering(Numbering lock, Renaming renaming) implements Numbering {
  @Override
  public Map<String, Integer> number(String owner, Collection<String> names) {
    return lock.number(renaming.apply(owner), names);
  }

  @Override
  public Declaration withFormerNames(Declaration declaration) {
    return renaming.inverse().apply(lock.withFormerNames(renaming.apply(declaration)));
  }

  @Override
  public @Nullable Declaration locked(String name) {
    return lock.locked(name);
  }
}
