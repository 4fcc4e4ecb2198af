package dev.statecast.internal.world;

import dev.statecast.annotations.Condition;
import dev.statecast.internal.wire.WireReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The identities and the secrecy of a family that crosses. They go just ahead of its parcel. */
record Passports(List<Passport> members) {
  /** What comes with a parcel from a server of an earlier version. */
  static final Passports NONE = new Passports(List.of());

  record Passport(Identity identity, @Nullable Condition secrecy) {}

  static Passports issue(Engine engine, List<Entry> family) {
    List<Passport> members = new ArrayList<>();
    for (Entry entry : family) {
      members.add(new Passport(engine.census.identify(entry), entry.secrecy()));
    }
    return new Passports(members);
  }

  static Passports read(WireReader in) {
    List<Passport> members = new ArrayList<>();
    while (in.hasMore()) {
      members.add(new Passport(Identity.read(in), Secrecy.ofNumber(in.varint())));
    }
    return new Passports(members);
  }

  Call toNote() {
    return Note.PASSPORTS.with(
        out -> {
          for (Passport member : members) {
            member.identity.write(out);
            out.varint(Secrecy.numberOf(member.secrecy));
          }
        });
  }

  /**
   * @param crossings by how much the generations rise
   */
  void admit(Engine engine, List<Entry> family, int crossings) {
    for (int i = 0; i < Math.min(members.size(), family.size()); i++) {
      Passport member = members.get(i);
      Secrecy.set(engine, family.get(i), member.secrecy);
      engine.census.arrived(family.get(i), member.identity.afterCrossings(crossings));
    }
  }
}
