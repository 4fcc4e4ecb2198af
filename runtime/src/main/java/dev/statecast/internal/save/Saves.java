package dev.statecast.internal.save;

import dev.statecast.Limits;
import dev.statecast.SaveException;
import dev.statecast.internal.environment.Environment;
import dev.statecast.internal.identity.FamilySnapshot;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.identity.MigrationBackups;
import dev.statecast.internal.identity.SavedMigrations;
import dev.statecast.internal.json.JsonException;
import dev.statecast.internal.model.ClassModel;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.save.file.AtomicFile;
import dev.statecast.internal.save.file.BlockReader;
import dev.statecast.internal.save.file.Blocks;
import dev.statecast.internal.save.file.FileLocks;
import dev.statecast.internal.state.ActorRecord;
import dev.statecast.internal.state.Actors;
import dev.statecast.internal.state.ChannelState;
import dev.statecast.internal.tick.Core;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One world's saving and loading. A null root is the whole world, and a null channel is wherever
 * the save has each actor.
 */
public final class Saves implements FamilySnapshot.Codec {
  private static final int MAX_DESCRIPTIONS = 1024;

  /** Holds a save until it is whole, so that a failure touches no file. */
  private static final class Parts extends OutputStream {
    final List<byte[]> all = new ArrayList<>();

    @Override
    public void write(int value) {
      all.add(new byte[] {(byte) value});
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
      all.add(Arrays.copyOfRange(bytes, offset, offset + length));
    }
  }

  private final Environment env;
  private final Actors actors;
  private final MigrationBackups backups;
  private final Selector selector;
  private final Spawner spawner;
  private final UnsavableTypes unsavableTypes;
  private final OverwriteGuard overwriteGuard;
  private final Map<List<ClassModel>, String> descriptions = new HashMap<>();

  public Saves(Core core, Placements placements, IdentityRegistry identities) {
    env = core.env;
    actors = core.actors;
    backups = identities.backups;
    selector =
        new Selector(
            env,
            actors,
            core.components,
            core.ancestry,
            core.absentReferences,
            core.directory,
            placements,
            identities);
    spawner =
        new Spawner(
            env,
            actors,
            core.channels,
            core.netIds,
            core.factories,
            core.families,
            core.dormancy,
            core.firstValues,
            core.authority,
            core.directory,
            placements,
            identities);
    unsavableTypes = new UnsavableTypes(env);
    overwriteGuard = new OverwriteGuard(env, actors, core.factories);
    backups.codec = this;
  }

  public void save(@Nullable Object root, OutputStream out) throws IOException {
    Saver saver = new Saver(env, select(root), unsavableTypes);
    saver.writeTo(out);
    finish(root, saver);
  }

  public void save(@Nullable Object root, Path path) throws IOException {
    Selection selection = select(root);
    Saver saver = new Saver(env, selection, unsavableTypes);
    Parts parts = new Parts();
    long fingerprint = saver.writeTo(parts);
    FileLocks.inTurn(
        path,
        () -> {
          AtomicFile file = new AtomicFile(path);
          Path old = Blocks.locate(path, env.limits);
          String reason = overwriteGuard.reasonToKeep(old, fingerprint, saver.gaps);
          if (reason != null) {
            env.warnings.add("the old save is kept as " + keep(file, old, reason) + ": " + reason);
          }
          file.write(parts.all);
          return file;
        });
    overwriteGuard.noteWritten(fingerprint, selection.actors);
    finish(root, saver);
  }

  public Batch load(InputStream in, @Nullable ChannelState channel) throws IOException {
    return load(BlockReader.read(in, env.limits), channel);
  }

  public Batch load(Path path, @Nullable ChannelState channel) throws IOException {
    Limits limits = env.limits;
    try {
      return load(
          FileLocks.inTurn(path, () -> Blocks.read(Blocks.locate(path, limits), limits)), channel);
    } catch (SaveException e) {
      throw new SaveException(path + ": " + e.getMessage(), e);
    }
  }

  public String toJson(Object root) {
    return JsonDocument.ofFamily(selector, actors.require(root));
  }

  public Batch loadJson(String json) throws SaveException {
    try {
      JsonLoader loader = new JsonLoader(json, env.limits);
      Batch batch = spawner.<SaveException>load(loader.headers.places, null, loader::build);
      return join(batch, loader.handovers, null);
    } catch (JsonException e) {
      throw new SaveException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public FamilySnapshot take(ActorRecord root) {
    Selection selection = selector.departure(root);
    if (descriptions.size() == MAX_DESCRIPTIONS) {
      descriptions.clear();
    }
    String description =
        descriptions.computeIfAbsent(
            selection.classes, classes -> SavedSchema.describe(env.schema.detailed, classes));
    return new Saver(env, selection, null).toSnapshot(description);
  }

  @Override
  public List<ActorRecord> restore(FamilySnapshot snapshot) throws IOException {
    Batch batch = spawn(new SaveFile(snapshot, env.limits), null);
    spawner.settle(batch);
    return batch.actors.stream().map(actors::require).collect(Collectors.toList());
  }

  private Selection select(@Nullable Object root) {
    return root == null
        ? selector.world()
        : selector.family(actors.requireMineOrDelegated(root), netId -> null);
  }

  private void finish(@Nullable Object root, Saver saver) {
    if (root == null) {
      backups.noteSaved();
    }
    saver.reportFailures();
    unsavableTypes.report();
  }

  private static Path keep(AtomicFile file, Path old, String reason) throws SaveException {
    try {
      return file.keep(old);
    } catch (IOException e) {
      throw new SaveException(
          old + " must be kept (" + reason + "), and cannot be copied beside itself: " + e, e);
    }
  }

  private Batch load(Blocks blocks, @Nullable ChannelState channel) throws IOException {
    boolean isWhole = false;
    try {
      SaveFile file = new SaveFile(blocks, env.limits);
      Batch batch = join(spawn(file, channel), file.handovers, channel);
      overwriteGuard.noteActors(blocks.fingerprint(), batch.netIds);
      isWhole = batch.skipped.lossCount == 0;
      return batch;
    } finally {
      if (!isWhole) {
        overwriteGuard.notePartlyLoaded(blocks.fingerprint());
      }
    }
  }

  private Batch spawn(SaveFile file, @Nullable ChannelState channel) throws IOException {
    return spawner.load(file.places, channel, batch -> new Loader(file, batch).build());
  }

  /** Fits a load to the other saves of its cluster: each actor is there, and only once. */
  private Batch join(Batch batch, SavedMigrations handovers, @Nullable ChannelState channel) {
    for (FamilySnapshot crossing : backups.noteLoaded(handovers)) {
      try {
        batch.include(spawn(new SaveFile(crossing, env.limits), channel));
      } catch (IOException e) {
        batch.skipped.add("an actor that was crossing a border: " + e.getMessage());
      }
    }
    spawner.settle(batch);
    return batch;
  }
}
