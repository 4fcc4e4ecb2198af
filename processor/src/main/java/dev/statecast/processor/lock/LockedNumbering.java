package dev.statecast.processor.lock;

import dev.statecast.internal.schema.Attributes;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.processor.check.Mistake;
import dev.statecast.processor.model.Numbering;
import dev.statecast.processor.model.Renaming;
import dev.statecast.processor.model.SchemaNames;
import dev.statecast.processor.model.Summary;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Numbers from a lock. It must see a draft of the classes before they are read for good. */
public final class LockedNumbering implements Numbering {
  private final Description locked;
  private final Map<String, Declaration> drafts = new HashMap<>();
  private final Map<String, Declaration> generated = new HashMap<>();
  private SchemaNames names;
  private Succession succession;

  LockedNumbering(Description locked) {
    this.locked = locked;
    names = nameAll(List.of());
    succession = new Succession(locked, List.of());
  }

  /**
   * Looks ahead, since a moved type takes its numbers from a property of whichever class held it.
   *
   * @param unread classes that are about to be read, with any numbers
   * @param finished classes whose code has its numbers already, which a shared type must match
   */
  public void plan(Collection<Summary> unread, Collection<Summary> finished) {
    List<Summary> both = new ArrayList<>(unread);
    both.addAll(finished);
    try {
      names = nameAll(both);
    } catch (Mistake reportedWithTheSchema) {
      names = BY_NAME.nameAll(both);
    }
    index(unread, drafts);
    index(finished, generated);
    Map<String, Declaration> all = new HashMap<>(generated);
    all.putAll(drafts);
    succession = new Succession(locked, all.values());
  }

  @Override
  public Map<String, Integer> number(String owner, Collection<String> members) {
    Declaration done = generated.get(owner);
    Declaration draft = drafts.get(owner);
    if (done != null && numbersOf(done).keySet().equals(Set.copyOf(members))) {
      return numbersOf(done);
    } else if (draft != null && numbersOf(draft).keySet().containsAll(members)) {
      return succession.memberNumbers(draft);
    }
    // It has no draft because it has a mistake, and so nothing will be written.
    return BY_NAME.number(owner, members);
  }

  @Override
  public List<Declaration> numberAll(
      Collection<Declaration> declarations, Comparator<String> order) {
    Succession whole = new Succession(locked, declarations, order);
    return declarations.stream()
        .map(each -> each.kind().isNumbered() ? each.withNumber(whole.number(each.name())) : each)
        .toList();
  }

  @Override
  public Declaration withFormerNames(Declaration declaration) {
    Declaration done = generated.get(declaration.name());
    return done != null && isSameButForFormerNames(done, declaration)
        ? done
        : succession.remembering(declaration);
  }

  @Override
  public SchemaNames nameAll(Collection<Summary> all) {
    return new SchemaNames(all, locked);
  }

  @Override
  public boolean isQualified(String javaClass) {
    String name = names.of(javaClass);
    return name != null && name.contains("/");
  }

  @Override
  public Numbering forClass(String javaClass, String simpleName) {
    String name = names.of(javaClass);
    return name == null || name.equals(simpleName)
        ? this
        : new NamesakeNumbering(this, new Renaming(simpleName, name));
  }

  @Override
  public @Nullable Declaration locked(String name) {
    return locked.find(name);
  }

  static Map<String, Integer> numbersOf(Declaration declaration) {
    Map<String, Integer> numbers = new HashMap<>();
    declaration.members().forEach(member -> numbers.put(member.name(), member.number()));
    return numbers;
  }

  private static boolean isSameButForFormerNames(Declaration first, Declaration second) {
    return !first.kind().isNumbered()
        && first.kind() == second.kind()
        && bare(first).equals(bare(second));
  }

  private static List<Member> bare(Declaration declaration) {
    return declaration.members().stream()
        .map(each -> each.with(each.attributes().with(Attributes.FORMERLY, "")))
        .toList();
  }

  private void index(Collection<Summary> summaries, Map<String, Declaration> byName) {
    byName.clear();
    for (Summary summary : summaries) {
      names
          .apply(summary)
          .description()
          .declarations()
          .forEach(each -> byName.putIfAbsent(each.name(), each));
    }
  }
}
