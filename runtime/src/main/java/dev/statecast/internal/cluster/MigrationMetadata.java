package dev.statecast.internal.cluster;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.identity.NamedReferences;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Channels;
import dev.statecast.internal.state.Secrecy;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The identities and the secrecy of a family that crosses. They go just ahead of its parcel. */
record MigrationMetadata(List<Member> members) {
  /** What comes with a parcel from a server of an earlier version. */
  static final MigrationMetadata NONE = new MigrationMetadata(List.of());

  /**
   * @param awaited the names that the placeholders in its references stand for
   */
  record Member(ActorIdentity identity, @Nullable Condition secrecy, Map<Integer, UUID> awaited) {}

  static MigrationMetadata issue(IdentityRegistry identities, List<ActorRecord> family) {
    List<Member> members = new ArrayList<>();
    for (ActorRecord record : family) {
      Map<Integer, UUID> awaited = identities.references.awaitedBy(record);
      members.add(new Member(identities.identify(record), record.secrecy(), awaited));
    }
    return new MigrationMetadata(members);
  }

  static MigrationMetadata read(WireReader in) {
    List<Member> members = new ArrayList<>();
    while (in.hasMore()) {
      Member member =
          new Member(ActorIdentity.read(in), Secrecy.ofNumber(in.varint()), new HashMap<>());
      for (int left = in.varint(); left > 0; left--) {
        member.awaited.put(in.varint(), in.uuid());
      }
      members.add(member);
    }
    return new MigrationMetadata(members);
  }

  void write(WireWriter out) {
    for (Member member : members) {
      member.identity.write(out);
      out.varint(Secrecy.numberOf(member.secrecy));
      out.varint(member.awaited.size());
      member.awaited.entrySet().forEach(each -> NamedReferences.writeName(out, each));
    }
  }

  /**
   * @param crossings how many this counts as
   */
  void admit(
      IdentityRegistry identities, Channels channels, List<ActorRecord> family, int crossings) {
    for (int i = 0; i < Math.min(members.size(), family.size()); i++) {
      Member member = members.get(i);
      channels.setSecrecy(family.get(i), member.secrecy);
      ActorIdentity identity = member.identity;
      identities.arrived(
          family.get(i), identity.with(identity.revision().afterCrossings(crossings)));
      identities.references.arrived(family.get(i), member.awaited);
    }
  }
}
