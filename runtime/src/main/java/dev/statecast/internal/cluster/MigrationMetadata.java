package dev.statecast.internal.cluster;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.identity.ActorIdentity;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.identity.NamedReferences;
import dev.statecast.internal.identity.OtherServer;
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

/** The identities, secrecy and baggage of a migrating family. They go just ahead of its payload. */
record MigrationMetadata(List<Member> members) {
  /** Stands in for it when the giver is of a version that sends none. */
  static final MigrationMetadata NONE = new MigrationMetadata(List.of());

  /** The awaited names are those that the placeholders in its references stand for. */
  record Member(
      ActorIdentity identity,
      @Nullable Condition secrecy,
      Map<Integer, UUID> awaited,
      List<Long> baggage) {}

  static MigrationMetadata of(List<ActorRecord> family, IdentityRegistry identities) {
    List<Member> members = new ArrayList<>();
    for (ActorRecord record : family) {
      Map<Integer, UUID> awaited = identities.references.awaitedBy(record);
      List<Long> baggage = new ArrayList<>();
      for (long number : record.baggage()) {
        baggage.add(number);
      }
      members.add(new Member(identities.identify(record), record.secrecy(), awaited, baggage));
    }
    return new MigrationMetadata(members);
  }

  static MigrationMetadata read(WireReader in) {
    return new MigrationMetadata(OtherServer.readEach(in, MigrationMetadata::readMember));
  }

  private static Member readMember(WireReader in) {
    var member =
        new Member(
            ActorIdentity.read(in),
            Secrecy.ofNumber(in.varint()),
            new HashMap<>(),
            new ArrayList<>());
    for (int left = in.varint(); left > 0; left--) {
      member.awaited.put(in.varint(), in.uuid());
    }
    for (int left = in.varint(); left > 0; left--) {
      member.baggage.add(in.varint64());
    }
    return member;
  }

  void write(WireWriter out) {
    for (Member member : members) {
      member.identity.write(out);
      out.varint(Secrecy.numberOf(member.secrecy));
      out.varint(member.awaited.size());
      member.awaited.entrySet().forEach(each -> NamedReferences.writeName(out, each));
      out.varint(member.baggage.size());
      member.baggage.forEach(out::varint64);
    }
  }

  /** Gives it to the family that has arrived, whose revisions advance by so many migrations. */
  void apply(
      List<ActorRecord> family, int migrations, IdentityRegistry registry, Channels channels) {
    for (int i = 0; i < Math.min(members.size(), family.size()); i++) {
      Member member = members.get(i);
      channels.setSecrecy(family.get(i), member.secrecy);
      registry.arrived(family.get(i), member.identity.afterMigrations(migrations));
      registry.references.arrived(family.get(i), member.awaited);
      family.get(i).relations().baggage = member.baggage.stream().mapToLong(n -> n).toArray();
    }
  }
}
