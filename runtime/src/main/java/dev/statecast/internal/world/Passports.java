package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The identities and the secrecy of a family that crosses. They go just ahead of its parcel. */
record Passports(List<Passport> members) {
  /** What comes with a parcel from a server of an earlier version. */
  static final Passports NONE = new Passports(List.of());

  /**
   * @param awaited the names that the placeholders in its references stand for
   */
  record Passport(Identity identity, @Nullable Condition secrecy, Map<Integer, UUID> awaited) {}

  static Passports issue(Engine engine, List<Entry> family) {
    List<Passport> members = new ArrayList<>();
    for (Entry entry : family) {
      Map<Integer, UUID> awaited = engine.census.references.awaitedBy(entry);
      members.add(new Passport(engine.census.identify(entry), entry.secrecy(), awaited));
    }
    return new Passports(members);
  }

  static Passports read(WireReader in) {
    List<Passport> members = new ArrayList<>();
    while (in.hasMore()) {
      Passport member =
          new Passport(Identity.read(in), Secrecy.ofNumber(in.varint()), new HashMap<>());
      for (int left = in.varint(); left > 0; left--) {
        member.awaited.put(in.varint(), Note.readKey(in));
      }
      members.add(member);
    }
    return new Passports(members);
  }

  Call toNote() {
    return Note.PASSPORTS.with(
        out -> {
          for (Passport member : members) {
            member.identity.write(out);
            out.varint(Secrecy.numberOf(member.secrecy));
            out.varint(member.awaited.size());
            member.awaited.entrySet().forEach(each -> NamedReferences.writeName(out, each));
          }
        });
  }

  /**
   * @param crossings how many this counts as
   */
  void admit(Engine engine, List<Entry> family, int crossings) {
    for (int i = 0; i < Math.min(members.size(), family.size()); i++) {
      Passport member = members.get(i);
      Secrecy.set(engine, family.get(i), member.secrecy);
      Identity identity = member.identity;
      engine.census.arrived(
          family.get(i), identity.with(identity.revision().afterCrossings(crossings)));
      engine.census.references.arrived(family.get(i), member.awaited);
    }
  }
}
