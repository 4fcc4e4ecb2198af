package dev.statecast.tests.docs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static dev.statecast.tests.docs.Repository.ROOT;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever points at a page, or at a heading of one, finds it. */
class LinksTest {
  private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^ *```.*?^ *```");
  private static final Pattern RELATIVE_LINK = Pattern.compile("]\\((?!\\w+:)([^)\\s]+)\\)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ +(.+)$");
  private static final Pattern PAGE_NAME = Pattern.compile("\\b(docs/[\\w/-]+\\.md)");

  @Test
  void everyRelativeLinkResolves() throws IOException {
    List<Path> pages = Repository.filesEndingIn(".md");
    assertThat(pages).contains(ROOT.resolve("README.md"));
    List<String> broken = new ArrayList<>();
    for (Path page : pages) {
      brokenLinks(page).forEach(link -> broken.add(ROOT.relativize(page) + ": " + link));
    }
    assertThat(broken).isEmpty();
  }

  @Test
  void everyPageThatTheSourcesNameExists() throws IOException {
    List<String> missing = new ArrayList<>();
    for (Path source : Repository.filesEndingIn(".java")) {
      for (String page : matches(PAGE_NAME, Files.readString(source))) {
        if (Files.notExists(ROOT.resolve(page))) {
          missing.add(ROOT.relativize(source) + ": " + page);
        }
      }
    }
    assertThat(missing).isEmpty();
  }

  @Test
  void theIndexListsEveryPage() throws IOException {
    Path docs = ROOT.resolve("docs");
    Path index = docs.resolve("README.md");
    List<Path> unlisted = new ArrayList<>(Repository.filesEndingIn(".md"));
    unlisted.removeIf(page -> !page.startsWith(docs) || page.equals(index));
    matches(RELATIVE_LINK, prose(index)).forEach(link -> unlisted.remove(docs.resolve(link)));
    assertWithMessage("pages that docs/README.md lacks").that(unlisted).isEmpty();
  }

  @Test
  void aMissingFileOrHeadingIsFound(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("other.md"), "# QUIC's `native` library, v2\n");
    Path page =
        Files.writeString(
            folder.resolve("page.md"),
            """
            ## Top
            [a](#top) [b](other.md#quics-native-library-v2) [c](https://example.com/x.md)
            [d](gone.md) [e](other.md#top) [f](#comment)
            ```sh
            # comment
            [g](in-code.md)
            ```
            """);
    assertThat(brokenLinks(page)).containsExactly("gone.md", "other.md#top", "#comment");
  }

  private static List<String> brokenLinks(Path page) throws IOException {
    List<String> broken = new ArrayList<>();
    for (String link : matches(RELATIVE_LINK, prose(page))) {
      String[] parts = link.split("#", 2);
      Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
      if (Files.notExists(target) || (parts.length == 2 && !anchors(target).contains(parts[1]))) {
        broken.add(link);
      }
    }
    return broken;
  }

  /** The anchors that GitHub gives to a page's headings. */
  private static List<String> anchors(Path page) throws IOException {
    return matches(HEADING, prose(page)).stream()
        .map(text -> text.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'))
        .toList();
  }

  private static String prose(Path page) throws IOException {
    return CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
  }

  private static List<String> matches(Pattern pattern, String text) {
    return pattern.matcher(text).results().map(match -> match.group(1)).toList();
  }
}
