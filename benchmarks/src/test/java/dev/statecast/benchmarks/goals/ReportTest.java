package dev.statecast.benchmarks.goals;

import static com.google.common.truth.Truth.assertThat;
import static dev.statecast.benchmarks.contenders.ContenderKind.BUILDERS;
import static dev.statecast.benchmarks.contenders.ContenderKind.FLOOR;
import static dev.statecast.benchmarks.contenders.ContenderKind.KRYO;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST;
import static dev.statecast.benchmarks.contenders.ContenderKind.STATECAST_100_PEERS;

import dev.statecast.benchmarks.colyseus.Decoders;
import dev.statecast.benchmarks.games.GameKind;
import dev.statecast.benchmarks.games.GamesRun;
import dev.statecast.benchmarks.workload.Mix;
import java.io.StringReader;
import java.util.List;
import java.util.Map;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class ReportTest {
  private static final Results RESULTS =
      new Results(
          "A machine.",
          List.of(
              new Row(Case.SEND_MANY, KRYO, 1_000_000, Double.NaN, 7, 0),
              new Row(Case.SEND_TYPICAL, STATECAST, 100_000, 5_000, 9_000, 0),
              new Row(Case.SEND_TYPICAL, BUILDERS, 250_000, 0, 24_000, 64),
              new Row(Case.SEND_IDLE, FLOOR, 20_000, 0, 0, 0),
              new Row(Case.SEND_IDLE, STATECAST, 90_000, 0, 0, 0),
              new Row(Case.SEND_FEW, STATECAST, 1, 0, 0, 24),
              new Row(Case.SEND_BUSY, STATECAST, 1, 0, 0, 24),
              new Row(Case.SEND_MANY, STATECAST, 1, 0, 0, 24),
              new Row(Case.SEND_TYPICAL, STATECAST_100_PEERS, 1, 0, 0, 1_624),
              new Row(Case.RECEIVE_TYPICAL, STATECAST, 1, 0, 0, 0),
              new Row(Case.RECEIVE_BUSY, STATECAST, 1, 0, 0, 0)),
          new GamesRun(
              List.of(
                  new GamesRun.Frame(GameKind.WALK, 1_400, 1, 0),
                  new GamesRun.Frame(GameKind.LOG, 81, 1, 0),
                  new GamesRun.Frame(GameKind.HOLDINGS, 1, 300_000, 0)),
              200_000),
          new Decoders(Map.of(Mix.BUSY, new Decoders.Times(2e6, 5e6))),
          new LateJoin(2e6, 7e6, 5e6, 9e6, 1, 10e6, 2e6, 1, 1, 1, 1),
          List.of(
              new Footprint(STATECAST, 10, 301),
              new Footprint(STATECAST, 100, 200),
              new Footprint(BUILDERS, 10, 900)));

  private static List<String> lines() {
    return RESULTS.toMarkdown().replaceAll(" *\\| *", "|").lines().toList();
  }

  @Test
  void eachRatioIsAgainstTheBuildersOfTheSameCase() {
    assertThat(lines())
        .containsAtLeast(
            "|send 10,000 typical|protobuf builders|25.0|0.0|1.00|24,000|64|",
            "|send 10,000 typical|Statecast|10.0|0.5|2.50|9,000|0|",
            "|send 100,000 typical|Kryo|10.0|-|-|7|0|")
        .inOrder();
  }

  @Test
  void goalsAreMetMissedOrNotMeasured() {
    assertThat(lines())
        .containsAtLeast(
            "|send 10,000 typical: speed vs protobuf builders|2.50|at least 3|missed|",
            "|send 10,000 typical: speed vs Colyseus|-|at least 6|not measured|",
            "|send 10,000 idle: time over the floor's|4.50|at most 4|missed|",
            "|TypeScript, busy: speed vs Colyseus|2.50|at least 1|met|",
            "|TypeScript, typical: speed vs Colyseus|-|at least 1|not measured|",
            "|late joiner: sending speed vs Kryo|2.00|at least 1|met|",
            "|late joiner: slowest tick over the usual|3.50|at most 2|missed|",
            "|late joiner: receiving time over Kryo's|4.50|at most 4|missed|",
            "|holdings: time over reading them once|1.50|at most 2|met|",
            "|typical, to 0.01: bytes/frame|-|at most 3600|not measured|",
            "|walk, to 0.01: bytes/frame|1,400.00|at most 1500|met|",
            "|log: bytes/frame|81.00|at most 80|missed|",
            "|garbage: growth in bytes/frame|1,600.00|below 16|missed|",
            "|memory: bytes/actor|301.00|at most 300|missed|");
  }

  @Test
  void barsAreAsLongAsTheirFigures() throws Exception {
    assertThat(widthOfBar("10.0") / widthOfBar("25.0")).isWithin(0.001).of(0.4);
  }

  private static double widthOfBar(String figure) throws Exception {
    return Double.parseDouble(
        XPathFactory.newInstance()
            .newXPath()
            .evaluate(
                "/*/*[text()='" + figure + "']/preceding-sibling::*[1]/@width",
                new InputSource(new StringReader(Chart.draw(RESULTS)))));
  }
}
