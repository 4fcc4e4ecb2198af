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
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.NoSuchElementException;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;

/** A headless Chromium that talks to nothing but the page that it is given. */
public final class Browser implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  public record Box(double left, double top, double right, double bottom) {
    public double x() {
      return (left + right) / 2;
    }

    public double y() {
      return (top + bottom) / 2;
    }
  }

  private final ChromeDriver driver;

  /** Skips the test if Chromium or its driver is missing. */
  Browser() {
    File chromium = Programs.findOrSkip("chromium", "chromium-browser", "google-chrome");
    File chromedriver = Programs.findOrSkip("chromedriver");
    ChromeOptions options = new ChromeOptions().setBinary(chromium);
    options.addArguments(
        "--headless",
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

  public void open(String address) {
    driver.get(address);
  }

  /** Clicks the first link whose text has these words, once there is one. */
  public void click(String within, String words) {
    By link = By.xpath("//*[@id='" + within + "']//a[contains(., '" + words + "')]");
    await("a link \"" + words + "\"", () -> tryToClick(link));
  }

  public void click(String selector) {
    await(selector, () -> tryToClick(By.cssSelector(selector)));
  }

  /** Replaces the text of a field. */
  public void type(String id, String text) {
    driver.findElement(By.id(id)).sendKeys(Keys.chord(Keys.CONTROL, "a"), text);
  }

  /** Presses and releases keys, wherever the focus is. */
  public void press(CharSequence... keys) {
    new Actions(driver).sendKeys(keys).perform();
  }

  public void holdUntil(Keys key, String what, BooleanSupplier condition) {
    new Actions(driver).keyDown(key).perform();
    try {
      await(what, condition);
    } finally {
      new Actions(driver).keyUp(key).perform();
    }
  }

  public void resize(int width, int height) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
  }

  /** Moves the mouse to a point of the window. */
  public void pointAt(double x, double y) {
    mouse("mouseMoved", "none", x, y);
  }

  public void clickAt(double x, double y) {
    mouse("mousePressed", "left", x, y);
    mouse("mouseReleased", "left", x, y);
  }

  /** Where in the window the first element that matches is. */
  public Box box(String selector) {
    List<?> sides =
        (List<?>)
            run(
                """
                const box = document.querySelector(arguments[0]).getBoundingClientRect();
                return [box.left, box.top, box.right, box.bottom];""",
                selector);
    double[] at = sides.stream().mapToDouble(side -> ((Number) side).doubleValue()).toArray();
    return new Box(at[0], at[1], at[2], at[3]);
  }

  /** The text of each element that matches. */
  public List<String> texts(String selector) {
    return each(selector, "element.innerText");
  }

  /** A script's expression of {@code element}, for each element that matches. */
  public List<String> each(String selector, String expression) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(element => %s)";
    return ((List<?>) run(script.formatted(expression), selector))
        .stream().map(String::valueOf).toList();
  }

  /** Waits until the page has had the answer to a question that it asks from now on. */
  public void awaitAnswer() {
    run("performance.clearResourceTimings(); window.since = performance.now()");
    String answered =
        "return performance.getEntriesByType('resource').some(r => r.startTime > since)";
    await("an answer", () -> (Boolean) run(answered));
  }

  /** The text of the first element that matches, or "". */
  public String text(String selector) {
    return (String) run("return document.querySelector(arguments[0])?.innerText ?? ''", selector);
  }

  public long count(String selector) {
    return (Long) run("return document.querySelectorAll(arguments[0]).length", selector);
  }

  public boolean isAnimated(String selector) {
    return (Boolean)
        run("return document.querySelector(arguments[0]).getAnimations().length > 0", selector);
  }

  public void awaitText(String selector, String words) {
    await("\"" + words + "\" in " + selector, () -> text(selector).contains(words));
  }

  public void await(String what, BooleanSupplier condition) {
    Instant deadline = Instant.now().plus(PATIENCE);
    Pace pace = new Pace(Duration.ofMillis(20));
    while (!condition.getAsBoolean()) {
      if (Instant.now().isAfter(deadline)) {
        assertWithMessage("never saw %s in:\n%s\n%s", what, text("body"), problems()).fail();
      }
      pace.awaitFrame();
    }
  }

  /** The console's warnings and errors since the last call. */
  public List<String> problems() {
    return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
        .map(LogEntry::getMessage)
        .toList();
  }

  public void screenshot(String name) throws IOException {
    Path folder = Files.createDirectories(Path.of("target/screenshots"));
    Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
  }

  @Override
  public void close() {
    driver.quit();
  }

  public Object run(String script, Object... arguments) {
    return driver.executeScript(script, arguments);
  }

  private boolean tryToClick(By target) {
    try {
      driver.findElement(target).click();
      return true;
    } catch (NoSuchElementException | StaleElementReferenceException e) {
      return false;
    }
  }

  private void mouse(String type, String button, double x, double y) {
    driver.executeCdpCommand(
        "Input.dispatchMouseEvent",
        Map.of("type", type, "button", button, "clickCount", 1, "x", x, "y", y));
  }
}
