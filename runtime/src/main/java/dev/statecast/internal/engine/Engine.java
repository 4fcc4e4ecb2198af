package dev.statecast.internal.engine;

import dev.statecast.Cluster;
import dev.statecast.internal.cluster.ClusterDialler;
import dev.statecast.internal.cluster.ClusterNode;
import dev.statecast.internal.cluster.RegionMap;
import dev.statecast.internal.grid.Grids;
import dev.statecast.internal.identity.IdentityRegistry;
import dev.statecast.internal.interpolate.Interpolator;
import dev.statecast.internal.loan.Loans;
import dev.statecast.internal.model.SchemaModel;
import dev.statecast.internal.placement.Placements;
import dev.statecast.internal.probe.Gauges;
import dev.statecast.internal.probe.Probe;
import dev.statecast.internal.resume.ResumeTokens;
import dev.statecast.internal.save.Saves;
import dev.statecast.internal.tick.Core;
import dev.statecast.internal.tick.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A world's core with every feature installed. Only this class and the facades name them all. */
public final class Engine extends Core {
  public final Loans loans;
  public final Grids grids;
  public final Placements placements;
  public final IdentityRegistry identities;
  public final Saves saves;
  public final Probe probe;
  public final List<Interpolator<?>> interpolators = new ArrayList<>();
  public final Gauges gauges = new Gauges();

  /** Null unless this world is a server of a cluster. */
  public @Nullable Cluster cluster;

  private final ResumeTokens resumeTokens;
  private final ClusterDialler dialler;

  public Engine(SchemaModel schema, Settings settings, @Nullable Duration resumeGrace) {
    super(schema, settings);
    resumeTokens = new ResumeTokens(this, resumeGrace);
    peers.hooks.add(resumeTokens);
    loans = new Loans(this);
    grids = new Grids(env, actors, channels, peers);
    placements = new Placements(channels, directory, grids);
    identities = new IdentityRegistry(this);
    saves = new Saves(this, placements, identities);
    dialler = new ClusterDialler(this);
    probe = new Probe(peers, outbox, sender.frames);
    loop.hooks.add(probe);
  }

  /** This engine, or an exception if the world is closed. */
  public Engine open() {
    env.checkOpen();
    return this;
  }

  public Cluster join(RegionMap plan) {
    env.checkReplicates("join");
    env.checkUndivided("join a cluster");
    cluster = new ClusterNode(open(), plan, dialler, resumeTokens, grids, placements, identities);
    return cluster;
  }
}
