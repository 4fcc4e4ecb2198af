package dev.statecast.internal.cluster;

import static dev.statecast.internal.identity.ServerSet.MAX_SERVERS;

import dev.statecast.internal.address.Addresses;
import dev.statecast.internal.grid.Cell;
import dev.statecast.internal.grid.CellGrid;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** The servers of a cluster and their regions. Immutable. */
public final class RegionMap {
  static final int MAX_ADDRESS_BYTES = 1024;
  private static final int MIN_SECRET_CHARS = 16;

  /** A rectangle of one grid, and the server that is its authority. */
  public record Region(
      int server, String grid, double minX, double minY, double maxX, double maxY) {
    boolean overlaps(Region other) {
      boolean sharesColumns = minX < other.maxX && other.minX < maxX;
      return sharesColumns && minY < other.maxY && other.minY < maxY && grid.equals(other.grid);
    }

    /** Whether the middle of a cell is in it, or at most so far outside along each axis. */
    boolean holds(CellGrid cells, int column, int row, double reach) {
      double x = (column + 0.5) * cells.cellSize();
      double y = (row + 0.5) * cells.cellSize();
      boolean isInColumn = x >= minX - reach && x < maxX + reach;
      return isInColumn && y >= minY - reach && y < maxY + reach && grid.equals(cells.name());
    }
  }

  final NavigableMap<Integer, URI> servers;

  /** The digest of the cluster's secret, which a server shows in its hello. */
  final byte[] proof;

  private final List<Region> regions;
  private final double sight;

  public RegionMap(String secret) {
    this(digest(secret), new TreeMap<>(), List.of(), 0);
    check(
        secret.length() >= MIN_SECRET_CHARS,
        "the secret needs at least %s characters",
        MIN_SECRET_CHARS);
  }

  private RegionMap(
      byte[] proof, NavigableMap<Integer, URI> servers, List<Region> regions, double sight) {
    this.proof = proof;
    this.servers = servers;
    this.regions = regions;
    this.sight = sight;
  }

  public RegionMap withServer(int id, String text) {
    URI address = text.contains("://") ? Addresses.parse(text) : URI.create("");
    NavigableMap<Integer, URI> more = new TreeMap<>(servers);
    check(more.put(id, address) == null, "server %s is in the plan already", id);
    check(more.size() <= MAX_SERVERS, "a cluster has at most %s servers", MAX_SERVERS);
    boolean isWhole = address.getScheme() != null && address.getRawAuthority() != null;
    check(
        isWhole && address.toASCIIString().length() <= MAX_ADDRESS_BYTES,
        "server %s needs an address such as tcp://host:port, of at most %s bytes",
        id,
        MAX_ADDRESS_BYTES);
    return new RegionMap(proof, more, regions, sight);
  }

  public RegionMap withRegion(Region region) {
    Objects.requireNonNull(region.grid, "grid");
    int id = region.server;
    check(servers.containsKey(id), "server %s is not in the plan; call withServer first", id);
    check(region.minX < region.maxX && region.minY < region.maxY, "%s is empty", region);
    regions.forEach(other -> check(!region.overlaps(other), "%s overlaps %s", region, other));
    List<Region> more = new ArrayList<>(regions);
    more.add(region);
    return new RegionMap(proof, servers, more, sight);
  }

  public RegionMap withSight(double distance) {
    check(distance >= 0, "the sight must be 0 or more, not %s", distance);
    return new RegionMap(proof, servers, regions, distance);
  }

  /** Equal for plans that agree on all but the addresses, which may differ from host to host. */
  byte[] fingerprint() {
    List<String> lines = new ArrayList<>();
    for (Region region : regions) {
      StringBuilder line = new StringBuilder(region.server + " " + region.grid);
      for (double side : new double[] {region.minX, region.minY, region.maxX, region.maxY}) {
        line.append(' ').append(Double.doubleToLongBits(side));
      }
      lines.add(line.toString());
    }
    Collections.sort(lines);
    return digest(servers.keySet() + " " + lines);
  }

  /** The server whose region holds a cell, or 0. */
  int serverOf(CellGrid grid, int column, int row) {
    for (Region region : regions) {
      if (region.holds(grid, column, row, 0)) {
        return region.server;
      }
    }
    return 0;
  }

  /** Whether a cell is in sight of one of a server's regions. */
  boolean sees(int server, Cell cell) {
    // A region's outermost cells may reach half a cell past its sides.
    double reach = sight + cell.grid().cellSize();
    for (Region region : regions) {
      if (region.server == server && region.holds(cell.grid(), cell.column(), cell.row(), reach)) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The runtime does not depend on those annotations.
  private static void check(boolean isValid, String complaint, Object... parts) {
    if (!isValid) {
      throw new IllegalArgumentException(String.format(complaint, parts));
    }
  }

  private static byte[] digest(String text) {
    try {
      return MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("every Java platform has SHA-256", e);
    }
  }
}
