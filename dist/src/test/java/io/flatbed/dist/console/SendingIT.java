package io.flatbed.dist.console;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The work of those who send files, in a browser. */
class SendingIT extends ConsoleTest {

  @Test
  void aFileIsMappedMendedAndLoaded() throws IOException {
    serve();
    Browser browser = logIn("sender", "/feed?feed=orders");
    browser.upload(
        feed.put("desk/week 1.csv", BAD_ORDERS.replace("id,item,qty", "Nr,item,Antall")));
    browser.sees("It cannot load as it is", "Match the headers");
    assertThat(browser.texts("#mapping code")).containsExactly("1", "2", "3");
    browser.look("mapping");
    browser.find("#header-0").sendKeys("id");
    browser.press("Match, and check again");

    browser.sees("It cannot load yet: 3 records to mend");
    assertThat(browser.texts(".faulty")).containsExactly("two", "two", "many");
    assertThat(browser.texts("button")).doesNotContain("Load");
    browser.find(".faulty button").sendKeys(Keys.ARROW_DOWN, "");
    assertThat(browser.driver.switchTo().activeElement().getDomAttribute("id"))
        .isEqualTo("cell-1-2");
    browser.mend("2", true);
    assertThat(browser.texts(".edited")).containsExactly("2", "2");
    browser.look("mending");
    browser.find(".faulty button").click();
    browser.look("editor");
    browser.find("#editor-cancel").click();
    browser.mend("wrong", false);
    browser.press("Undo the last");
    browser.mend("100", false);
    browser.press("Check again");
    browser.sees("Ready to load: 4 records");
    browser.look("ready");
    assertThat(cli("history", "--only", "orders", "--json").out()).isEmpty();

    browser.press("Load");
    browser.sees("It loaded in full", "Changed by sender", "Line 3 and 1 more", "aliases: [Nr]");
    browser.look("mended");
    assertThat(rows()).containsExactly("1,pen,2", "2,ink,2", "3,pad,2", "4,clip,100");
    assertThat(feed.text("archive/week 1.csv")).contains("Nr,", "many");
    assertThat(cli("history", "--only", "orders", "--json").out())
        .contains("\"by\":\"sender\"", "\"was\":\"many\",\"now\":\"100\"");
    assertThat(feed.listing(".flatbed/console/drafts"))
        .allMatch(name -> name.endsWith("draft.json"));

    browser.open(console.url("/feed?feed=orders"));
    browser.upload(
        feed.put("desk/again.csv", "id,item,Antall\n1,pen,2\n2,ink,2\n3,pad,2\n4,clip,100\n"));
    browser.sees("This has loaded before");
    browser.press("Discard");
    assertThat(browser.texts("#drafts")).isEmpty();
  }

  @Test
  void aRejectedDeliveryIsMendedAsAWholeAndOnlyOnce() throws IOException {
    String page = delivered("a.csv", BAD_ORDERS);
    serve();
    Browser browser = logIn("mender", page);
    browser.press("Mend");
    browser.sees("3 records to mend");
    String first = browser.address();
    browser.open(console.url(page));
    browser.press("Mend");
    String second = browser.address();
    for (String draft : List.of(first, second)) {
      browser.open(draft);
      browser.sees("3 records to mend");
      browser.mend(draft.equals(first) ? "2" : "22", true);
      browser.mend("9", false);
      browser.press("Check again");
      browser.sees("Ready to load");
    }
    browser.press("Load");
    browser.sees("It loaded in full", "It mends delivery");
    browser.open(first);
    browser.press("Load");
    browser.sees("has loaded since");

    assertThat(rows()).containsExactly("1,pen,2", "2,ink,22", "3,pad,22", "4,clip,9");
    browser.open(console.url(page));
    browser.sees("It was followed up in");
    assertThat(browser.texts("button")).doesNotContain("Mend");
    assertThat(cli("status", "--json").out()).contains("\"ok\"");
  }

  @Test
  void ofAPartialDeliveryOnlyWhatIsMendedGoesAndTheRestCanBeSentBack() throws IOException {
    orders("rejects: {allow: 4}");
    String page = delivered("a.csv", BAD_ORDERS + "5,short\n");
    serve();
    Browser browser = logIn("mender", page);
    browser.press("Mend");
    browser.sees("4 records to mend");
    browser.mend("2", true);
    browser.press("Check again");
    browser.sees("2 records can load now, and 2 records would be left out");
    browser.press("Load");
    browser.sees("It loaded, but for its bad records");
    assertThat(rows()).containsExactly("1,pen,2", "2,ink,2", "3,pad,2");

    browser.open(console.url(page));
    browser.press("See the bad records");
    browser.sees("1 to 2 of 2");
    String rejects =
        (String)
            browser.driver.executeAsyncScript(
                "fetch(document.querySelector('a[href*=download]').href).then(answer =>"
                    + " answer.text()).then(arguments[0])");
    assertThat(rejects).contains("many").doesNotContain("ink");
    browser.open(console.url(page));
    browser.upload(
        feed.put(
            "desk/any name.txt", rejects.replace(",many,", ",7,").replace("short,,", "short,8,")));
    browser.sees("Ready to load: 2 records");
    browser.press("Load");
    browser.sees("It loaded in full");
    assertThat(rows()).endsWith("4,clip,7", "5,short,8").hasSize(5);
    browser.open(console.url(page));
    browser.press("See the bad records");
    browser.sees("All of them have been corrected");
  }

  @Test
  void badRecordsArePagedByRuleAndAreAlwaysText() throws IOException {
    String markup = "<img src=x onerror=document.title=1>";
    String page =
        delivered(
            markup + ".csv",
            "id,item,qty,<b>x</b>\n"
                + IntStream.range(0, 120)
                    .mapToObj(id -> id + ",blåbær,q" + id + ",\n")
                    .collect(joining())
                + "0,"
                + markup
                + ",1,=1+1\n");
    serve();
    Browser browser = logIn("analyst", page);
    browser.sees(markup + ".csv", "<b>x</b>");
    browser.press("See the bad records");
    browser.sees("1 to 50 of 121");
    assertThat(browser.texts(".rules b")).containsExactly("121", "120", "1");
    browser.look("records");
    browser.press("Last");
    browser.sees("101 to 121 of 121", "blåbær", "q119");
    browser.leave(() -> browser.find(".rules a:last-child").click());
    assertThat(browser.texts(".grid td:not(.reasons)")).containsExactly("0", markup, "1", "=1+1");
    assertThat(browser.texts("main img")).isEmpty();
    assertThat(browser.texts("button")).doesNotContain("Mend");
  }

  @Test
  void aSubmittedFileWaitsWhileItsFeedIsPausedAndCanBeWithdrawn() throws IOException {
    cli("pause").exits(0);
    serve();
    Browser browser = logIn("sender", "/feed?feed=orders");
    browser.upload(feed.put("desk/a.csv", "id\n1\n"));
    browser.sees("Ready to load");
    browser.press("Load");
    browser.sees("It is submitted, and waits", "is paused");
    browser.look("waiting");
    browser.press("Withdraw");
    browser.sees("It was withdrawn");
    browser.press("Check again");
    browser.sees("Ready to load");
    browser.press("Load");
    browser.sees("is paused");
    cli("resume").exits(0);
    browser.sees("It loaded in full");
    assertThat(rows()).containsExactly("1,,");
  }
}
