package dev.statecast.internal.value;

/** Looks at the references in a stored value. */
public interface ReferenceVisitor {
  /** What becomes of a reference. */
  enum Verdict {
    KEEP,
    /** It counts as changed, because its target has come or gone. */
    REFRESH,
    /** It becomes null; an entry that has it in its key is removed. */
    CLEAR
  }

  Verdict visit(Handle handle);
}
