package dev.statecast.micrometer;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.micrometer.Readings.value;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.statecast.World;
import dev.statecast.internal.engine.Internals;
import dev.statecast.prediction.Simulation;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BindingTest {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final World east = new World(GameSchema.get());
  private final World west = new World(GameSchema.get());

  @BeforeEach
  void spawnInTheEast() {
    east.spawn(new Runner());
  }

  @AfterEach
  void close() {
    east.close();
    west.close();
  }

  @Test
  void worldsShareARegistryByTags() {
    new WorldMetrics(east, Tags.of("world", "east")).bindTo(registry);
    new WorldMetrics(west, Tags.of("world", "west")).bindTo(registry);
    assertThat(scrape())
        .containsAtLeast(
            "statecast_actors{world=\"east\"}", 1.0, "statecast_actors{world=\"west\"}", 0.0);

    east.close();

    assertThat(registry.scrape()).doesNotContain("east");
    assertThat(scrape()).containsKey("statecast_actors{world=\"west\"}");
  }

  @Test
  void aWorldWithOtherTagKeysIsNotHidden() {
    new WorldMetrics(east).bindTo(registry);
    new WorldMetrics(west, Tags.of("world", "west")).bindTo(registry);

    assertThat(scrape())
        .containsAtLeast("statecast_actors", 1.0, "statecast_actors{world=\"west\"}", 0.0);
  }

  @Test
  void theSameTagsAreRefusedAndTheFirstWorldKeepsItsMeters() {
    new WorldMetrics(east).bindTo(registry);
    Map<String, Double> before = scrape();
    WorldMetrics second = new WorldMetrics(west);

    Exception refusal = assertThrows(IllegalArgumentException.class, () -> second.bindTo(registry));
    west.tick();
    west.close();

    assertThat(refusal).hasMessageThat().contains("give each world its own tags");
    assertThat(scrape()).isEqualTo(before);
  }

  @Test
  void tagsThatAFilterMakesTheSameAreRefusedAndLeaveNothing() {
    registry
        .config()
        .meterFilter(
            MeterFilter.forMeters(
                id -> id.getName().endsWith("actors"), MeterFilter.ignoreTags("world")));
    new WorldMetrics(east, Tags.of("world", "east")).bindTo(registry);
    Map<String, Double> before = scrape();
    WorldMetrics second = new WorldMetrics(west, Tags.of("world", "west"));

    assertThrows(IllegalArgumentException.class, () -> second.bindTo(registry));

    assertThat(scrape()).isEqualTo(before);
  }

  @Test
  void aTagThatTheMetersUseIsRefused() {
    assertThrows(
        IllegalArgumentException.class, () -> new WorldMetrics(east, Tags.of("peer", "a")));
  }

  @Test
  void filtersMayDenyMetersAndAddTags() {
    registry
        .config()
        .commonTags("region", "eu")
        .meterFilter(MeterFilter.denyNameStartsWith("statecast.tick"));
    new WorldMetrics(east).bindTo(registry);
    east.tick();
    assertThat(scrape()).containsEntry("statecast_actors{region=\"eu\"}", 1.0);
    assertThat(registry.scrape()).doesNotContain("statecast_tick");

    east.close();

    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void eachRegistryIsBoundOnceAndEmptiedByAClose() {
    MeterRegistry child = new SimpleMeterRegistry();
    int hooks = hookCount(east);
    WorldMetrics metrics = new WorldMetrics(east);
    metrics.bindTo(registry);
    metrics.bindTo(registry);
    metrics.bindTo(new CompositeMeterRegistry().add(child));
    east.tick();
    assertThat(registry.get("statecast.tick").timer().count()).isEqualTo(1);
    assertThat(child.get("statecast.tick").timer().count()).isEqualTo(1);

    metrics.close();
    east.tick();

    assertThat(registry.scrape()).isEmpty();
    assertThat(child.getMeters()).isEmpty();
    assertThat(hookCount(east)).isEqualTo(hooks);
    assertThrows(IllegalStateException.class, () -> metrics.bindTo(registry));
  }

  @Test
  void aNewWorldTakesAClosedOnesTags() {
    WorldMetrics old = new WorldMetrics(west);
    old.bindTo(registry);
    west.close();
    new WorldMetrics(east).bindTo(registry);
    old.close();

    assertThat(scrape()).containsEntry("statecast_actors", 1.0);
    assertThrows(IllegalStateException.class, () -> new WorldMetrics(west));
  }

  @Test
  void aCloseSparesMetersThatHaveTakenThePlaceOfItsOwn() {
    new WorldMetrics(west).bindTo(registry);
    registry.clear();
    new WorldMetrics(east).bindTo(registry);
    west.close();

    assertThat(scrape()).containsEntry("statecast_actors", 1.0);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  @Timeout(60)
  void aWorldIsCollectedWhileItsBinderAndRegistryLive(boolean closes) throws Exception {
    new WorldMetrics(east, Tags.of("world", "east")).bindTo(registry);
    List<StatecastMetrics> binders = new ArrayList<>();
    WeakReference<Object> engine = bindAWorld(binders, closes);

    while (engine.get() != null) {
      System.gc();
      Thread.sleep(1);
    }

    // Nothing but its world has kept the other binder's values.
    assertThat(value(registry, "actors", "world", "east")).isEqualTo(1);
    binders.forEach(StatecastMetrics::close);
    assertThat(registry.scrape()).doesNotContain("brief");
  }

  private WeakReference<Object> bindAWorld(List<StatecastMetrics> binders, boolean closes) {
    World world = new World(GameSchema.get());
    binders.add(new WorldMetrics(world, Tags.of("world", "brief")));
    binders.add(new SimulationMetrics(Simulation.of(world, 50)));
    binders.forEach(binder -> binder.bindTo(registry));
    world.tick();
    if (closes) {
      world.close();
    }
    return new WeakReference<>(Internals.engine(world));
  }

  private Map<String, Double> scrape() {
    return Readings.series(registry.scrape());
  }

  private static int hookCount(World world) {
    return Internals.engine(world).loop.hooks.all.length
        + Internals.engine(world).peers.hooks.all.length;
  }
}
