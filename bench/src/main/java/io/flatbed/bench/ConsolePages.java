package io.flatbed.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Times each page of the console, on the project of {@link ProjectJobs} and one more feed, which
 * has a million bad records.
 */
final class ConsolePages {
  private static final int BAD_RECORDS = 1_000_000;
  private static final int LOOKS = 20;
  private static final String FLATBED = System.getProperty("flatbed");

  private final HttpClient browser =
      HttpClient.newBuilder()
          .cookieHandler(new CookieManager())
          .followRedirects(HttpClient.Redirect.NORMAL)
          .build();
  private String address = "";

  /** Prints a table of its own. */
  void measure(Workbench bench) throws IOException, InterruptedException {
    Path project = new ProjectJobs(bench).project();
    String delivery = "?feed=bad&id=" + deliverBadRecords(project);
    long start = System.nanoTime();
    Process console =
        new ProcessBuilder(FLATBED, "serve", "--port", "0")
            .directory(project.toFile())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    try {
      BufferedReader said = console.inputReader();
      address = find("(http://[^/]+)", said.readLine());
      System.out.println("| Page | First, in ms | Median | Slowest |\n|---|---|---|---|");
      took("Starting", start);
      String proof =
          "proof="
              + find("name=\"proof\" value=\"(\\w+)", get(find("(/login\\S+)", said.readLine())));
      time("The board", "/");
      time("A feed", "/feed?feed=feed7");
      time("Deliveries", "/deliveries");
      time("A search that finds nothing", "/deliveries?text=nothing");
      time("A delivery", "/delivery" + delivery);
      start = System.nanoTime();
      time("Bad records, while they are read", "/delivery/records" + delivery);
      await("/delivery/records" + delivery, "What is wrong");
      took("Reading them", start);
      time("Their last page", "/delivery/records" + delivery + "&rule=0&page=99999");

      start = System.nanoTime();
      String draft = "?id=" + find("/draft\\?id=(\\w+)", post("/delivery/mend" + delivery, proof));
      time("Mending, during the dry run", "/draft" + draft);
      String revision = find("revision=(\\d+)", await("/draft" + draft, "What is wrong"));
      took("That dry run", start);
      start = System.nanoTime();
      post(
          "/draft/edit" + draft + "&revision=" + revision,
          proof + "&record=0&cell=2&value=1&alike=on");
      took("Changing half of them at once", start);
      time("Mending, after that", "/draft" + draft + "&page=9999");
      time("The audit log", "/audit");
      System.out.println(
          "| Peak MiB | "
              + Long.parseLong(
                      find(
                          "VmHWM:\\s*(\\d+)",
                          Files.readString(Path.of("/proc/" + console.pid() + "/status"))))
                  / 1024
              + " | | |");
    } finally {
      console.destroy();
      console.waitFor();
    }
  }

  private static String deliverBadRecords(Path project) throws IOException, InterruptedException {
    Files.writeString(
        project.resolve("feeds/bad.yaml"),
        """
        name: bad
        files: {path: ../inbox/bad/*.csv, quarantine: ../quarantine/}
        source: csv
        steps: [{map-headers: {columns: {id: integer, name: text(50), qty: integer, day: date}}}]
        sinks: [{csv: '../out/${file.name}'}]
        """);
    Files.write(
        Files.createDirectories(project.resolve("inbox/bad")).resolve("a.csv"),
        IntStream.rangeClosed(0, BAD_RECORDS)
            .mapToObj(
                id ->
                    id == 0
                        ? "id,name,qty,day"
                        : id + ",Zoë " + id + (id % 2 == 1 ? ",many,2024-01-31" : ",1,day " + id))
            .toList());
    return find(
        "\"delivery\":\"([^\"]+)",
        Timing.of(project, List.of("sh", "-c", "\"$0\" run . --only bad --json || true", FLATBED))
            .out());
  }

  /** The looks are spread out, so that some find the feeds' states too old. */
  private void time(String page, String path) throws IOException, InterruptedException {
    long[] millis = new long[LOOKS];
    for (int look = 0; look < LOOKS; look++) {
      long start = System.nanoTime();
      get(path);
      millis[look] = (System.nanoTime() - start) / 1_000_000;
      Thread.sleep(100);
    }
    long first = millis[0];
    Arrays.sort(millis);
    System.out.println(
        "| " + page + " | " + first + " | " + millis[LOOKS / 2] + " | " + millis[LOOKS - 1] + " |");
  }

  private static void took(String work, long start) {
    System.out.println("| (" + work + ") | " + (System.nanoTime() - start) / 1_000_000 + " | | |");
  }

  private String await(String path, String words) throws IOException, InterruptedException {
    String page = get(path);
    for (; !page.contains(words); page = get(path)) {
      Thread.sleep(200);
    }
    return page;
  }

  private String get(String path) throws IOException, InterruptedException {
    return send(HttpRequest.newBuilder(URI.create(address + path)));
  }

  private String post(String path, String form) throws IOException, InterruptedException {
    return send(
        HttpRequest.newBuilder(URI.create(address + path))
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString(form)));
  }

  private String send(HttpRequest.Builder request) throws IOException, InterruptedException {
    HttpResponse<String> answer =
        browser.send(request.build(), HttpResponse.BodyHandlers.ofString());
    if (answer.statusCode() != 200 || !answer.body().contains("Log out")) {
      throw new IOException(answer + ": " + answer.body());
    }
    return answer.body();
  }

  private static String find(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().findFirst().orElseThrow().group(1);
  }
}
