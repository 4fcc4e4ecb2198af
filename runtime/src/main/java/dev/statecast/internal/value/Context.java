package dev.statecast.internal.value;

import dev.statecast.Limits;
import dev.statecast.internal.asset.AssetTable;
import dev.statecast.internal.construct.EnclosingStructs;
import dev.statecast.internal.construct.Spares;
import dev.statecast.internal.edit.EditFinder;
import dev.statecast.internal.edit.Edits;
import dev.statecast.internal.edit.KeptRuns;
import dev.statecast.internal.util.IntList;
import dev.statecast.internal.util.SpareArrays;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The settings, counters and scratch space with which one thread copies and decodes values. */
public final class Context {
  /** Above what honest keys need: a million (x, y) records have 33 to each hash code. */
  private static final int COLLIDING_KEYS = 256;

  /** Filling a set with this many takes about a second. */
  private static final int TRUSTED_COLLIDING_KEYS = 8192;

  /**
   * Marks what changes now. Stamps rise, and 0 means never set, so "since 0" is everything. A world
   * raises its stamp for each frame that it applies or sends.
   */
  public int stamp = 1;

  /** Counts changes, so that a caller can tell whether anything nested has changed. */
  public int changes;

  /** Counts the references that were copied or built as null, so a caller can tell if any was. */
  public int nullReferences;

  /** Counts the references that were copied as null because their actor is not in the world. */
  public int lostReferences;

  /** Counts the copied values that can change while they stay the same object. */
  public int mutableValues;

  /**
   * Counts the work of building Java values and of visiting references, in elements. A small change
   * to a large collection takes few bytes and many steps.
   */
  public long steps;

  /** How many keys of one Java set or map that is built may have the same hash code. */
  public int maxCollidingKeys = Integer.MAX_VALUE;

  /** False while a client's values are built, which the game's constructors may refuse. */
  public boolean isTrusted = true;

  /** An actor of this world's own that a client is writing, whose final fields stay as they are. */
  public @Nullable Object keepsFinalsOf;

  /** Whether a final field's content is being cleared, so that those inside it are too. */
  public boolean isEmptying;

  /** Whether collections are built without the references that are null. */
  public boolean omitsAbsent;

  /** Whether a copy of a collection gets its {@link Composite#kind}. */
  public boolean keepsKinds;

  /** Hears of each struct, array and collection before it is copied, unless an adapter made it. */
  public @Nullable Consumer<Object> onCopy;

  /** Hears of each actor that is copied as null, because it is not in the world. */
  public Consumer<Object> onLost = actor -> {};

  public final EnclosingStructs enclosingStructs = new EnclosingStructs();

  /** The struct types that are not copied as outer instances, since peers get the copy. */
  public Set<String> withheldOuters = Set.of();

  /** Makes objects as replicas are made, to learn whether a final field starts as a constant. */
  public Spares spares = Spares.CONSTRUCTED;

  /** Hears of what is copied or built with a loss, each time that it is. */
  public Consumer<String> onWarning = what -> {};

  /** Hears of what the game should know although nothing is lost, so a load does not list it. */
  public Consumer<String> onAdvice = what -> {};

  public final UndoLog undo = new UndoLog();

  public Handles handles;
  public final Limits limits;
  public AssetTable assets = AssetTable.NONE;

  /** What decoding may still allocate. Several contexts may share one. */
  public HeapBudget heap = new HeapBudget();

  /** Hears of each class, field or constant that the input has and this schema lacks. */
  public Consumer<String> unknown = what -> {};

  /** Gives {@link #unknown} the sender's names for them. */
  public SenderNames names = SenderNames.NUMBERS;

  /** Whether a collection's changes may be held without the collection, as in a state message. */
  public boolean keepsPartial;

  /** Whether Java values are built again even where their stored form has not changed. */
  public boolean rebuilds;

  /**
   * Whether a copy remembers each Java object, and is restored by filling that very object. An
   * equal object in the place of another then counts as a change.
   */
  public boolean keepsObjects;

  /**
   * With that, whether the value that is being restored is to be given to an adapter or a setter.
   */
  public boolean isHandedOver;

  /** With that, the references that now mean another object, so that what holds one must change. */
  public @Nullable Predicate<Handle> isRedirected;

  /** Whether the game's values are rounded to their declared precision as they are copied. */
  public boolean rounds;

  /** Whether a copy notes what it has seen of each value, and skips one that is still the same. */
  public boolean notesSeen;

  /** Set if copies are to find what was inserted into lists and removed from them. */
  public @Nullable EditFinder editFinder;

  /** How many list slots may still be allocated without bytes to fill them. */
  public int spareSlots;

  /** A stack of scratch numbers. */
  public final IntList numbers = new IntList();

  public final SpareArrays spareArrays = new SpareArrays();

  /** Counts values that were left as they were because this schema cannot hold the new one. */
  int skipped;

  private int depth;
  private @Nullable Edits edits;
  private @Nullable KeptRuns keptRuns;

  public Context(Handles handles, Limits limits) {
    this.handles = handles;
    this.limits = limits;
  }

  /** A new context of the same world, with this one's settings that are the whole world's. */
  public Context fork(Handles ownHandles) {
    Context fork = new Context(ownHandles, limits);
    fork.assets = assets;
    fork.spares = spares;
    fork.withheldOuters = withheldOuters;
    fork.onAdvice = onAdvice;
    return fork;
  }

  /** As {@link #fork}, for a save or another server, from which nothing is withheld. */
  public Context forkWithSecrets(Handles ownHandles) {
    Context fork = fork(ownHandles);
    fork.withheldOuters = Set.of();
    return fork;
  }

  /** Goes one value deeper, or returns false at the limit. */
  public boolean descend() {
    if (depth >= limits.maxNesting()) {
      return false;
    }
    depth++;
    return true;
  }

  /** Whether the value that was descended into is inside no other. */
  public boolean isOutermost() {
    return depth == 1;
  }

  /** Says whose values are built next. It sets {@link #maxCollidingKeys} too. */
  public void trust(boolean trusted) {
    isTrusted = trusted;
    maxCollidingKeys = trusted ? TRUSTED_COLLIDING_KEYS : COLLIDING_KEYS;
  }

  public void ascend() {
    depth--;
  }

  /** For an error's text, as are the next two. */
  public String nestingLimit() {
    return "the limit of " + limits.maxNesting() + " (Limits.maxNesting)";
  }

  public String collectionLimit() {
    return "the limit of " + limits.maxCollectionSize() + " (Limits.maxCollectionSize)";
  }

  public String stringLimit() {
    return "the limit of " + limits.maxStringBytes() + " (Limits.maxStringBytes)";
  }

  /** Scratch space for one list's edits, which are applied before any value inside it is. */
  Edits emptyEdits() {
    edits = edits != null ? edits : new Edits();
    edits.clear();
    return edits;
  }

  /** What outlasts some edits, until the next call. */
  KeptRuns keptRuns(Edits applied, int oldSize, int newSize) {
    keptRuns = keptRuns != null ? keptRuns : new KeptRuns();
    keptRuns.follow(applied, oldSize, newSize);
    return keptRuns;
  }

  void skipField(Layout layout, int number) {
    unknown.accept(names.ofMember("field", layout.name, number));
  }

  void skip(Field field, String what) {
    skipped++;
    unknown.accept(what + " in " + field.path);
  }
}
