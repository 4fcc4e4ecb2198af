package dev.statecast.internal.schema;

import dev.statecast.internal.schema.Change.Effect;
import dev.statecast.internal.schema.Declaration.Kind;
import dev.statecast.internal.schema.Pairing.Pair;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compares two whole schemas, for the lock file and for the handshake alike. Classes and members
 * are paired by their numbers, and value types by the members that hold them, whatever their names.
 */
public final class Comparison {
  /** Any two value types may be paired, so a peer's schema could otherwise take quadratic time. */
  private static final int MAX_MEMBERS_COMPARED = 1_000_000;

  /** Attributes that {@link #compareAttributes} leaves to other checks. */
  private static final Set<String> JUDGED_APART =
      Set.of(
          Attributes.EXTENDS,
          Attributes.NET_ID,
          Attributes.CONDITION,
          Attributes.FORMERLY,
          Attributes.PARAMETER,
          Attributes.REMOVED);

  /** Attributes whose change leaves the meaning of the bytes alone. Any other may not. */
  private static final Set<String> HARMLESS =
      Set.of(
          Attributes.SAVE,
          Attributes.RELIABLE,
          Attributes.ANYONE,
          Attributes.COMPONENT,
          Attributes.PRECISION);

  private final Description before;
  private final Description after;
  private final Consumer<Change> changes;
  private final Map<String, Declaration> counterparts = new HashMap<>();
  private final Map<Pair<String>, Boolean> pairedTypes = new HashMap<>();
  private final Deque<Pair<Declaration>> waiting = new ArrayDeque<>();

  /** For each layer, the conditions of the classes that have it. */
  private final Map<String, Set<Pair<Audience>>> classAudiences = new HashMap<>();

  private long membersCompared;

  private Comparison(Description before, Description after, Consumer<Change> changes) {
    this.before = before;
    this.after = after;
    this.changes = changes;
  }

  /**
   * Reports each change, and returns the later declaration for each earlier one's name.
   *
   * @throws DescriptionException if either does not hold together
   */
  public static Map<String, Declaration> run(
      Description before, Description after, Consumer<Change> changes) {
    Comparison comparison = new Comparison(before, after, changes);
    for (Kind kind : Kind.values()) {
      if (kind.isNumbered()) {
        comparison.pairDeclarations(kind);
      }
    }
    while (!comparison.waiting.isEmpty()) {
      comparison.compareMembers(comparison.waiting.remove());
    }
    return comparison.counterparts;
  }

  private void pairDeclarations(Kind kind) {
    List<Pair<Declaration>> pairs =
        Pairing.of(
            before.numbered(kind),
            after.numbered(kind),
            (effect, name, what) -> report(effect, name, "", what));
    pairs.forEach(pair -> counterparts.put(pair.before().name(), pair.after()));
    for (Pair<Declaration> pair : pairs) {
      if (kind == Kind.CLASS) {
        compareHierarchies(
            ClassHierarchy.of(before, pair.before()), ClassHierarchy.of(after, pair.after()));
      }
      compareAttributes(pair.before(), pair.after(), pair.after().name(), "");
    }
    waiting.addAll(pairs);
  }

  private void compareHierarchies(ClassHierarchy old, ClassHierarchy now) {
    Declaration was = old.classes().get(0);
    Declaration type = now.classes().get(0);
    boolean sameLayers = sharedAncestors(old, after).equals(sharedAncestors(now, before));
    if (!isSameClass(was.superclass(), type.superclass())) {
      report(
          sameLayers ? Effect.BREAKING : Effect.INCOMPATIBLE,
          type.name(),
          "",
          changed("superclass", was.superclass(), type.superclass()));
    }
    if (old.netId() != now.netId()) {
      report(
          Effect.INCOMPATIBLE,
          type.name(),
          "",
          changed("fixed NetId", noneIfZero(old.netId()), noneIfZero(now.netId())));
    }
    Pair<Audience> audiences = new Pair<>(old.audience(), now.audience());
    compareAudiences(
        audiences, Set.of(new Pair<>(Audience.ALWAYS, Audience.ALWAYS)), type.name(), "");
    for (Declaration layer : now.classes()) {
      classAudiences.computeIfAbsent(layer.name(), name -> new HashSet<>()).add(audiences);
    }
  }

  /** A layer that one side lacks altogether is skipped; the others must stack alike. */
  private static List<Integer> sharedAncestors(ClassHierarchy hierarchy, Description other) {
    List<Integer> numbers = new ArrayList<>();
    for (Declaration ancestor : hierarchy.ancestors()) {
      Declaration there = other.find(Kind.CLASS, ancestor.number());
      if (there != null && !there.isRemoved()) {
        numbers.add(ancestor.number());
      }
    }
    return numbers;
  }

  private boolean isSameClass(@Nullable String old, @Nullable String now) {
    if (old == null || now == null) {
      return Objects.equals(old, now);
    }
    return before.require(Kind.CLASS, old).number() == after.require(Kind.CLASS, now).number();
  }

  private void compareMembers(Pair<Declaration> owners) {
    String owner = owners.after().name();
    for (Pair<Member> pair :
        Pairing.of(
            owners.before().members(),
            owners.after().members(),
            (effect, name, what) -> report(effect, owner, name, what))) {
      String name = pair.after().name();
      WireType old = pair.before().type();
      WireType now = pair.after().type();
      if (old != null && now != null) {
        Effect effect = TypeChange.of(old, now, this::pairTypes);
        if (effect != Effect.SAFE || !old.equals(now)) {
          report(effect, owner, name, changed("type", old, now));
        }
      }
      compareAudiences(
          new Pair<>(Audience.of(pair.before()), Audience.of(pair.after())),
          classAudiences.getOrDefault(owner, Set.of()),
          owner,
          name);
      compareAttributes(pair.before(), pair.after(), owner, name);
    }
  }

  /** Queues two value types for comparison, unless they have nothing in common. */
  private boolean pairTypes(WireType oldType, WireType newType) {
    return pairedTypes.computeIfAbsent(
        new Pair<>(oldType.name(), newType.name()),
        names -> {
          Declaration old = before.require(oldType);
          Declaration now = after.require(newType);
          membersCompared += 1 + old.members().size() + now.members().size();
          if (membersCompared > MAX_MEMBERS_COMPARED) {
            throw new DescriptionException(
                "more than " + MAX_MEMBERS_COMPARED + " members of value types are to be compared");
          } else if (!old.isAkinTo(now)) {
            return false;
          }
          counterparts.putIfAbsent(old.name(), now);
          return waiting.add(new Pair<>(old, now));
        });
  }

  private void compareAudiences(
      Pair<Audience> own, Set<Pair<Audience>> ofClasses, String declaration, String member) {
    if (own.before() == own.after()) {
      return;
    }
    boolean reveals = false;
    for (Pair<Audience> ofClass : ofClasses) {
      reveals |=
          own.after().within(ofClass.after()).showsMoreThan(own.before().within(ofClass.before()));
    }
    report(
        reveals ? Effect.BREAKING : Effect.SAFE,
        declaration,
        member,
        changed("condition", own.before(), own.after())
            + (reveals ? ", which shows more than before" : ""));
  }

  private void compareAttributes(Entity old, Entity now, String declaration, String member) {
    Set<String> keys = new TreeSet<>(old.attributes().values().keySet());
    keys.addAll(now.attributes().values().keySet());
    keys.removeAll(JUDGED_APART);
    for (String key : keys) {
      String from = old.attributes().get(key);
      String to = now.attributes().get(key);
      if (!(key.equals(Attributes.CLASS) ? isSameClass(from, to) : Objects.equals(from, to))) {
        boolean opens = key.equals(Attributes.ANYONE) && to != null;
        Effect usual = HARMLESS.contains(key) ? Effect.SAFE : Effect.INCOMPATIBLE;
        report(
            opens ? Effect.BREAKING : usual,
            declaration,
            member,
            changed(
                    '"' + key + '"',
                    Objects.toString(from, "the default"),
                    Objects.toString(to, "the default"))
                + (opens ? ", which lets more peers call it" : ""));
      }
    }
  }

  private void report(Effect effect, String declaration, String member, String what) {
    changes.accept(new Change(effect, declaration, member, what));
  }

  private static String changed(String aspect, @Nullable Object from, @Nullable Object to) {
    return "changed its "
        + aspect
        + " from "
        + Objects.toString(from, "none")
        + " to "
        + Objects.toString(to, "none");
  }

  private static @Nullable Integer noneIfZero(int netId) {
    return netId == 0 ? null : netId;
  }
}
