package dev.statecast.sample.demo;

import java.util.List;

/**
 * What a demo came to.
 *
 * @param replicas how many were compared, over all bots
 * @param bytesPerFrame the mean that the first bot received
 * @param steps how many the bots predicted, all together
 * @param corrections how many of those the server corrected
 */
public record Report(
    int bots,
    int characters,
    int actors,
    int replicas,
    int frames,
    long bytesPerFrame,
    long steps,
    long corrections,
    List<String> differences) {
  private static final int MAX_SHOWN = 20;

  public int exitStatus() {
    return differences.isEmpty() ? 0 : 1;
  }

  public String text() {
    StringBuilder text = new StringBuilder();
    text.append(
        """
        bots             %d
        characters       %d
        actors           %d
        replicas         %d
        frames           %d
        bytes per frame  %d
        steps            %d
        corrections      %d
        differences      %d
        """
            .formatted(
                bots,
                characters,
                actors,
                replicas,
                frames,
                bytesPerFrame,
                steps,
                corrections,
                differences.size()));
    differences.stream().limit(MAX_SHOWN).forEach(line -> text.append("  " + line + "\n"));
    return text.toString();
  }
}
