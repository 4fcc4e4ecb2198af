package dev.statecast.internal.identity;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.HeroWorlds;
import dev.statecast.NetId;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Heroes;
import dev.statecast.internal.state.Heroes.Hero;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.wire.MalformedException;
import dev.statecast.internal.wire.WireReader;
import dev.statecast.internal.wire.WireWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class IdentityTest {
  private static final UUID KEY = new UUID(1, 1);
  private static final ActorIdentity FIRST =
      new ActorIdentity(KEY, Revision.FIRST, List.of(), List.of());

  @Test
  void theCopyThatHadMigratedMoreWhenTheyDivergedIsTheLater() {
    Revision saved = Revision.FIRST.afterMigrations(1);
    Revision living = saved.afterMigrations(1);
    Revision oldButBusy = saved.afterLoad().afterMigrations(5);

    assertThat(living.compareWith(oldButBusy)).isGreaterThan(0);
    assertThat(oldButBusy.compareWith(living)).isLessThan(0);
    assertThat(saved.afterLoad().compareWith(saved.afterLoad())).isEqualTo(0);
  }

  @Test
  void anIdentityKeepsItsLatestAliasesAndEndedDescendants() {
    ActorIdentity identity = FIRST;
    for (int i = 1; i <= 300; i++) {
      identity =
          identity.withAlias(new UUID(2, i)).withAlias(new UUID(2, i)).withEnded(new UUID(3, i));
    }
    WireWriter out = new WireWriter();
    identity.write(out);

    assertThat(identity.aliases()).hasSize(6);
    assertThat(identity.aliases().get(0)).isEqualTo(new UUID(2, 295));
    assertThat(identity.ended()).hasSize(256);
    assertThat(identity.ended().get(255)).isEqualTo(new UUID(3, 300));
    assertThat(ActorIdentity.read(WireReader.of(out.toByteArray()))).isEqualTo(identity);
  }

  @Test
  void anIdentityWithTooManyAliasesIsRefused() {
    WireWriter out = new WireWriter();
    new ActorIdentity(KEY, Revision.FIRST, Collections.nCopies(7, KEY), List.of()).write(out);

    assertThrows(
        MalformedException.class, () -> ActorIdentity.read(WireReader.of(out.toByteArray())));
  }

  @Test
  void savedMigrationsComeBackAndShareTheirDescriptions() {
    SavedMigrations saved = new SavedMigrations();
    saved.received.put(2, new ReceivedEpochs());
    saved.received.get(2).add(11, 5);
    saved.received.get(2).add(11, 3);
    saved.backups.addAll(List.of(backup(5), backup(6).confirmed()));
    byte[] bytes = saved.toBytes();

    SavedMigrations read = SavedMigrations.read(bytes);

    assertThat(read.toBytes()).isEqualTo(bytes);
    assertThat(read.backups.stream().map(read.received.get(2)::include).toList())
        .containsExactly(true, false)
        .inOrder();
    assertThat(read.backups.get(1).isConfirmed()).isTrue();
    assertThat(read.backups.get(1).snapshot().description())
        .isSameInstanceAs(read.backups.get(0).snapshot().description());
    assertThat(new SavedMigrations().toBytes()).isEmpty();
    assertThrows(
        MalformedException.class,
        () -> SavedMigrations.read(Arrays.copyOf(bytes, bytes.length - 1)));
  }

  @Test
  void anEntryExpiresAHorizonAfterItWasLastPut() {
    Environment env = Heroes.newCore().env;
    long horizon = env.limits.horizon().toNanos();
    ExpiringMap<String> map = new ExpiringMap<>(env);
    map.put(1, "first");
    map.put(2, "second");
    env.nowNanos = horizon;
    map.put(1, "again");

    map.expire();
    assertThat(map.netIds()).containsExactly(1, 2);
    env.nowNanos++;
    map.expire();
    assertThat(map.get(1)).isEqualTo("again");
    assertThat(map.get(2)).isNull();
  }

  @Test
  void ofTwoLoadedCopiesTheLaterStaysAndReferencesFollowIt() {
    Core core = Heroes.newCore();
    IdentityRegistry registry = new IdentityRegistry(core);
    Hero older = new Hero();
    Hero newer = new Hero();
    Hero holder = new Hero();
    holder.friend = older;
    HeroWorlds.spawn(core, holder);
    registry.loaded(HeroWorlds.spawn(core, older), FIRST);
    registry.loaded(HeroWorlds.spawn(core, newer), FIRST.afterMigrations(1));

    registry.settle(List.of());

    assertThat(core.actors.all(Hero.class)).containsExactly(newer, holder);
    assertThat(holder.friend).isSameInstanceAs(newer);
  }

  @Test
  void aSecondLoadOfOneSaveMakesACopyWithNoIdentity() {
    Core core = Heroes.newCore();
    IdentityRegistry registry = new IdentityRegistry(core);
    ActorRecord first = HeroWorlds.spawn(core, new Hero());
    ActorRecord second = HeroWorlds.spawn(core, new Hero());

    registry.loaded(first, FIRST);
    registry.loaded(second, FIRST);

    assertThat(registry.hasSuperseded()).isFalse();
    assertThat(registry.references.netIdOf(KEY)).isEqualTo(first.netId);
    assertThat(ActorIdentity.of(second)).isNull();
  }

  @Test
  void aNameThatIsNotHereGetsOnePlaceholder() {
    NamedReferences references = new IdentityRegistry(Heroes.newCore()).references;

    int placeholder = references.netIdOf(KEY);

    assertThat(NetId.connectionId(placeholder)).isEqualTo(0);
    assertThat(references.nameOf(placeholder)).isEqualTo(KEY);
    assertThat(references.netIdOf(KEY)).isEqualTo(placeholder);
    assertThat(references.netIdOf(new UUID(1, 2))).isNotEqualTo(placeholder);
  }

  private static MigrationBackup backup(long epoch) {
    var family = new FamilySnapshot("class Hero = 1", new byte[] {1}, new byte[] {2}, Set.of(KEY));
    return new MigrationBackup(FIRST, 2, 13, 11, epoch, false, family);
  }
}
