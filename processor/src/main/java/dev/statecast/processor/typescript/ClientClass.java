package dev.statecast.processor.typescript;

import dev.statecast.internal.schema.Declaration;
import dev.statecast.internal.schema.Member;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The TypeScript class for one Java class of actors, structs or events. */
final class ClientClass {
  /** A property, and the member that first asked for it. */
  record Field(String name, Declaration owner, Member member) {}

  final String name;
  final @Nullable ClientClass parent;
  final boolean isActor;
  final boolean isAbstract;

  /** Its own, by their names in Java. */
  final Map<String, Field> fields = new LinkedHashMap<>();

  private final Scope scope;

  ClientClass(String name, @Nullable ClientClass parent, boolean isActor, boolean isAbstract) {
    this.name = name;
    this.parent = parent;
    this.isActor = isActor;
    this.isAbstract = isAbstract;
    scope = parent == null ? Scope.ofProperties() : parent.scope.inner();
  }

  /** Unlike in Java, a field cannot hide one of a superclass, so a namesake gets another name. */
  void add(Declaration owner, Member member) {
    String wanted = member.name().equals(Member.OUTER) ? "outer" : member.name();
    fields.put(member.name(), new Field(scope.claim(wanted), owner, member));
  }

  /** Its own field of this Java name, or else the nearest that it inherits. */
  @Nullable Field find(String member) {
    Field own = fields.get(member);
    return own != null || parent == null ? own : parent.find(member);
  }
}
