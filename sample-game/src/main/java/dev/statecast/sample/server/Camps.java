package dev.statecast.sample.server;

import dev.statecast.sample.actors.Character;
import dev.statecast.sample.actors.GameState;
import dev.statecast.sample.actors.Mind;
import dev.statecast.sample.data.GameData;
import dev.statecast.sample.data.Spot;
import dev.statecast.sample.data.ZonePlan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Fills each zone with its creatures, and replaces those that are killed or tamed. */
final class Camps {
  private static final int FRAMES_BETWEEN_REFILLS = GameState.frames(15);

  private record Site(String zone, ZonePlan.Camp camp, Mind.Home home) {}

  private final Realm realm;
  private final List<Site> sites = new ArrayList<>();

  Camps(Realm realm, GameData data) {
    this.realm = realm;
    for (ZonePlan zone : data.zones().values()) {
      for (ZonePlan.Camp camp : zone.camps()) {
        Mind.Home home = new Mind.Home(sites.size(), camp.centre(), camp.radius());
        sites.add(new Site(zone.name(), camp, home));
      }
    }
    refill();
  }

  void step() {
    if (realm.frame() % FRAMES_BETWEEN_REFILLS == 0) {
      refill();
    }
  }

  /** By camp, how many of its creatures this server has. */
  Map<Integer, Integer> dwellers() {
    Map<Integer, Integer> counts = new HashMap<>();
    realm.population.forEach(
        creature -> {
          if (creature.mind.home != null) {
            counts.merge(creature.mind.home.camp(), 1, Integer::sum);
          }
        });
    return counts;
  }

  /** A camp is refilled by the server that has its centre, wherever its creatures have gone. */
  private void refill() {
    Map<Integer, Integer> counts = dwellers();
    realm
        .neighbours
        .rosters()
        .forEach(
            roster ->
                roster
                    .dwellers()
                    .forEach((camp, count) -> counts.merge(camp, count, Integer::sum)));
    for (Site site : sites) {
      if (realm.zones.isHome(site.zone(), site.camp().centre())) {
        refill(site, counts.getOrDefault(site.home().camp(), 0));
      }
    }
  }

  private void refill(Site site, int alive) {
    ZonePlan.Camp camp = site.camp();
    for (int dwellers = alive; dwellers < camp.count(); dwellers++) {
      Spot spot =
          realm.zones.inside(site.zone(), camp.centre().within(camp.radius(), realm.random));
      Character creature = spawn(camp.race(), site, spot);
      creature.mind.home = site.home();
      if (camp.pet() != null) {
        realm.world.setParent(spawn(camp.pet(), site, spot), creature);
      }
      realm.zones.place(creature);
    }
  }

  private Character spawn(String race, Site site, Spot spot) {
    Character creature = realm.templates.creature(race, site.camp().profession());
    creature.putAt(site.zone(), spot);
    realm.world.spawn(creature);
    return creature;
  }
}
