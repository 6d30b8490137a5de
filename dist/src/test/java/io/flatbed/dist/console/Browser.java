package io.flatbed.dist.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import com.google.common.base.Suppliers;
import io.flatbed.dist.support.Product;
import io.flatbed.dist.support.Programs;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;

/** The one Chromium of these tests. It resolves no name but this machine's. */
final class Browser {
  private static final Supplier<ChromeDriver> DRIVER = Suppliers.memoize(Browser::start);
  private static final Path PICTURES = Product.HOME.resolveSibling("screenshots");

  final ChromeDriver driver = DRIVER.get();

  private static ChromeDriver start() {
    String remedy = "install chromium and chromium-driver";
    ChromeOptions options =
        new ChromeOptions()
            .setBinary(Programs.onPath("chromium", remedy))
            .addArguments(
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-dev-shm-usage",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                "--window-size=1280,900");
    if (Programs.AS_ROOT) {
      options.addArguments("--no-sandbox");
    }
    ChromeDriver driver =
        new ChromeDriver(
            new ChromeDriverService.Builder()
                .usingDriverExecutable(new File(Programs.onPath("chromedriver", remedy)))
                .build(),
            options);
    Runtime.getRuntime().addShutdownHook(new Thread(driver::quit));
    return driver;
  }

  void open(String url) {
    driver.get(url);
  }

  String address() {
    return driver.getCurrentUrl();
  }

  /** Waits until the page has each of these, and gives its text. */
  String sees(String... words) {
    Instant deadline = Instant.now().plusSeconds(60);
    Product.eventually(
        "the page",
        () -> Instant.now().isAfter(deadline) || Stream.of(words).allMatch(text()::contains));
    String text = text();
    assertThat(text).contains(words);
    return text;
  }

  String text() {
    return texts("body").stream().findFirst().orElse("");
  }

  /** In one step, since a page may update itself between two. */
  List<String> texts(String selector) {
    try {
      return ((List<?>)
              driver.executeScript(
                  "return [...document.querySelectorAll(arguments[0])].map(part =>"
                      + " part.innerText.trim())",
                  selector))
          .stream().map(String::valueOf).toList();
    } catch (WebDriverException leavingThePage) {
      return List.of();
    }
  }

  WebElement find(String selector) {
    return driver.findElement(By.cssSelector(selector));
  }

  /**
   * Follows the first link, or presses the first button, that has this text, and waits for the page
   * that comes.
   */
  void press(String label) {
    leave(
        () ->
            Product.eventually(
                "a button " + label,
                () -> {
                  try {
                    driver
                        .findElement(By.xpath("(//a|//button)[normalize-space()='" + label + "']"))
                        .click();
                    return true;
                  } catch (StaleElementReferenceException updated) {
                    return false;
                  }
                }));
  }

  /** Does something that leads to another page, and waits for that. */
  void leave(Runnable action) {
    driver.executeScript("document.documentElement.classList.add('left')");
    action.run();
    Product.eventually(
        "the next page",
        () ->
            !texts("html:not(.left) body").isEmpty()
                && "complete".equals(driver.executeScript("return document.readyState")));
  }

  void upload(Path file) {
    find("input[type=file]").sendKeys(file.toString());
    find(".upload button").click();
  }

  /** Changes the first marked cell of the grid. */
  void mend(String value, boolean alike) {
    find(".faulty button").sendKeys(Keys.ENTER);
    if (alike) {
      find("[name=alike]").click();
    }
    find("#editor textarea").clear();
    leave(() -> find("#editor textarea").sendKeys(value, Keys.ENTER));
  }

  /**
   * Makes sure that the page fits a narrow window and breaks no policy, and leaves pictures of it
   * for a person to look at.
   */
  void look(String name) {
    picture(name + "-narrow", 380, "dark");
    assertThat(driver.executeScript("return document.documentElement.scrollWidth <= 380"))
        .as("%s fits", name)
        .isEqualTo(true);
    picture(name, 1280, "light");
    assertThat(driver.manage().logs().get("browser").getAll())
        .map(LogEntry::getMessage)
        .noneMatch(line -> line.contains("Content Security Policy") || line.contains("Uncaught"));
  }

  private void picture(String name, int width, String scheme) {
    driver.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
    driver.executeCdpCommand(
        "Emulation.setEmulatedMedia",
        Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    assertDoesNotThrow(
        () ->
            Files.write(
                Files.createDirectories(PICTURES).resolve(name + ".png"),
                driver.getScreenshotAs(OutputType.BYTES)));
  }
}
