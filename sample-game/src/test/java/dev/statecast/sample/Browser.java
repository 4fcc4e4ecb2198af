package dev.statecast.sample;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.statecast.sample.demo.Pace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** A headless Chromium that talks to nothing but the page that it is given. */
final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final ChromeDriver driver;

  /** Skips the test if Chromium or its driver is missing. */
  Browser() {
    File chromium = Programs.findOrSkip("chromium", "chromium-browser", "google-chrome");
    File chromedriver = Programs.findOrSkip("chromedriver");
    ChromeOptions options = new ChromeOptions().setBinary(chromium);
    options.addArguments(
        "--headless",
        "--window-size=1320,1000",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    LoggingPreferences logs = new LoggingPreferences();
    logs.enable(LogType.BROWSER, Level.WARNING);
    options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
    driver =
        new ChromeDriver(
            new ChromeDriverService.Builder().usingDriverExecutable(chromedriver).build(), options);
  }

  void open(String address) {
    driver.get(address);
  }

  /** Clicks the first link whose text has these words, once there is one. */
  void click(String within, String words) {
    By link = By.xpath("//*[@id='" + within + "']//a[contains(., '" + words + "')]");
    await("a link \"" + words + "\"", () -> !driver.findElements(link).isEmpty());
    driver.findElement(link).click();
  }

  void type(String id, String text) {
    driver.findElement(By.id(id)).sendKeys(text);
  }

  /** The text of the first element that matches, or "". */
  String text(String selector) {
    return (String) run("return document.querySelector(arguments[0])?.innerText ?? ''", selector);
  }

  long count(String selector) {
    return (Long) run("return document.querySelectorAll(arguments[0]).length", selector);
  }

  boolean isAnimated(String selector) {
    return (Boolean)
        run("return document.querySelector(arguments[0]).getAnimations().length > 0", selector);
  }

  void awaitText(String selector, String words) {
    await("\"" + words + "\" in " + selector, () -> text(selector).contains(words));
  }

  void await(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    Pace pace = new Pace(Duration.ofMillis(50));
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        assertWithMessage("never saw %s in:\n%s\n%s", what, text("body"), problems()).fail();
      }
      pace.awaitFrame();
    }
  }

  /** The console's warnings and errors since the last call. */
  List<String> problems() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  void screenshot(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target/screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }

  private Object run(String script, String selector) {
    return driver.executeScript(script, selector);
  }
}
