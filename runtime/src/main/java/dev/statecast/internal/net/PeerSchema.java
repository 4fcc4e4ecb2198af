package dev.statecast.internal.net;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.model.LayerView;
import dev.statecast.internal.schema.ClassHierarchy;
import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Description;
import dev.statecast.internal.schema.Member;
import dev.statecast.internal.schema.PeerCompatibility;
import dev.statecast.internal.state.Factories;
import dev.statecast.internal.util.IntMap;
import dev.statecast.internal.value.Field;
import dev.statecast.internal.value.SenderNames;
import dev.statecast.internal.wire.MalformedException;
import java.lang.reflect.Modifier;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A peer's schema that differs from ours but agrees with it, seen from ours. */
public final class PeerSchema implements SenderNames {
  /** The heap that a parsed description takes, at most, for each character of its text. */
  private static final int BYTES_PER_CHAR = 24;

  final Description theirs;
  private final Set<Peer> users = new HashSet<>();
  private final long bytes;
  private final Runnable onUnused;
  private final Environment env;
  private final Factories factories;
  private final Map<String, Declaration> counterparts;
  private final IntMap<LayerView[]> viewsByClassNumber = new IntMap<>();

  PeerSchema(
      Environment env, Factories factories, String text, Description theirs, Runnable onUnused) {
    this.env = env;
    this.factories = factories;
    this.onUnused = onUnused;
    bytes = (long) text.length() * BYTES_PER_CHAR;
    this.theirs = theirs;
    counterparts = PeerCompatibility.counterparts(env.schema.description, theirs);
  }

  void retain(Peer user) {
    if (users.add(user) && users.size() == 1) {
      user.memory.addShared(bytes);
    }
  }

  void release(Peer user) {
    if (users.remove(user) && users.isEmpty()) {
      user.memory.addShared(-bytes);
      onUnused.run();
    }
  }

  /** Each peer's share of the heap that this schema takes. */
  long bytesPerUser() {
    return users.isEmpty() ? 0 : bytes / users.size();
  }

  boolean has(ClassModel model) {
    return counterparts.containsKey(model.name);
  }

  /** The nearest class that we know and can make, for one of the peer's; null if there is none. */
  @Nullable ClassModel classOf(int number) {
    ClassModel same = env.schema.byNumber(number);
    if (same != null && canMake(same) && counterparts.containsKey(same.name)) {
      return same;
    }
    ClassHierarchy hierarchy = hierarchyOf(number);
    env.context.unknown.accept(ofClass(number));
    for (Declaration each : hierarchy.classes()) {
      ClassModel model = env.schema.byNumber(each.number());
      if (model != null && canMake(model)) {
        return model;
      }
    }
    return null;
  }

  /**
   * The layers of a replica, with the conditions by which the peer sends them: those decide which
   * channel a value comes in, and what an owner must forget.
   */
  public LayerView[] viewsOf(int number, ClassModel model) {
    LayerView[] views = viewsByClassNumber.get(number);
    if (views == null || views.length != model.views.length) {
      ClassHierarchy hierarchy = hierarchyOf(number);
      views = new LayerView[model.views.length];
      for (LayerView ours : model.views) {
        views[ours.layer.depth] =
            new LayerView(ours.layer, field -> asSent(ours, field, hierarchy));
      }
      viewsByClassNumber.put(number, views);
    }
    return views;
  }

  @Override
  public String ofClass(int number) {
    Declaration type = theirs.find(Declaration.Kind.CLASS, number);
    return type == null ? SenderNames.NUMBERS.ofClass(number) : "the class " + type.name();
  }

  public String ofCall(boolean isEvent, int number) {
    Declaration call = theirs.find(isEvent ? Declaration.Kind.EVENT : Declaration.Kind.RPC, number);
    if (call == null) {
      throw new MalformedException("call " + number + " is not in the peer's own schema");
    }
    return (isEvent ? "the event " : "the RPC ") + call.name().replace('$', '.');
  }

  @Override
  public String ofMember(String sort, String owner, int number) {
    Member member = theirMember(owner, number);
    return member == null
        ? SenderNames.NUMBERS.ofMember(sort, owner, number)
        : "the " + sort + " " + owner + "." + member.name();
  }

  private Condition asSent(LayerView view, Field field, ClassHierarchy hierarchy) {
    Condition ours = view.condition(field);
    Member member = theirMember(view.layer.name, field.number);
    if (member == null || ours == Condition.SERVER_ONLY) {
      return ours;
    }
    Condition sent = Condition.valueOf(hierarchy.audienceOf(member).name());
    return switch (sent) {
      case SERVER_ONLY -> ours;
      // Both are sent alike, and only the receiver knows whether it predicts the value.
      case ALWAYS, SKIP_OWNER -> ours == Condition.SKIP_OWNER ? ours : Condition.ALWAYS;
      default -> sent;
    };
  }

  private @Nullable Member theirMember(String ourOwner, int number) {
    Declaration owner = counterparts.get(ourOwner);
    return owner == null ? null : owner.member(number);
  }

  private ClassHierarchy hierarchyOf(int number) {
    Declaration type = theirs.find(Declaration.Kind.CLASS, number);
    if (type == null) {
      throw new MalformedException("class " + number + " is not in the peer's own schema");
    }
    return ClassHierarchy.of(theirs, type);
  }

  private boolean canMake(ClassModel model) {
    return !Modifier.isAbstract(model.type.getModifiers()) || factories.has(model);
  }
}
