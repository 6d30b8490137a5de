package io.flatbed.dist.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.data.Values;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.PgBouncer;
import io.flatbed.dist.support.PostgresCluster;
import io.flatbed.dist.support.Said;
import io.flatbed.dist.support.TestDatabase;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What PostgreSQL and its driver would do wrong if left to themselves. */
class PostgresTrapsIT extends FeedTest {
  private void table(String columns, String options) {
    TestDatabase.POSTGRESQL.tables(feed, "traps (" + columns + ")");
    feed.pipeline(INBOX, "sinks: [{table: {name: traps, " + options + "}}]");
  }

  @Test
  void anEmojiAcrossTheCopyBufferStaysWhole() {
    table("note text", "");
    feed.loads("note\n" + ("x" + "👩".repeat(50_000) + "\n").repeat(3));
    assertThat(feed.sql("select count(*) from traps where note = 'x' || repeat('👩', 50000)"))
        .containsExactly("3");
  }

  @Test
  void aBadRowAfterSeveralCopiesLeavesNothingEvenForTheNextDelivery() {
    table("n int", "");
    feed.put("inbox/a.csv", "n\n" + "1\n".repeat(200_000) + "x\n");
    feed.put("inbox/b.csv", "n\n2\n");
    assertThat(feed.outcomes(1)).containsExactly("rejected", "loaded");
    assertThat(feed.sql("select * from traps")).containsExactly("2");
  }

  @Test
  void aNulCharacterIsABadRow() {
    table("id int, note text", "");
    assertThat(feed.rejects("id,note\n1,a\0b\n").problems())
        .containsExactly("2 note nul-character");
  }

  @Test
  void aNulIsFoundAtEveryPlaceInAValueAndNotBeyondIt() {
    table("id int, note text", "");
    String rows =
        IntStream.range(0, 20)
            .mapToObj(place -> "1," + "x".repeat(place) + "\0y\n2,z\n")
            .collect(joining());
    assertThat(feed.rejects("id,note\n" + rows).problems())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, 20).mapToObj(bad -> 2 * bad + " note nul-character").toList());
  }

  @Test
  void rowsThatOneSinkOrTheOtherRefusesAreLeftOutOfACopy() {
    TestDatabase.POSTGRESQL.tables(feed, "traps (id smallint, tag uuid, note text)");
    feed.pipeline(
        INBOX,
        "rejects: {allow: 3}",
        "sinks: [{table: traps}, {csv: {path: out.csv, encoding: US-ASCII}}]");
    feed.loads("id,tag,note\n1,,a\n2,nonsense,b\n3,,c\n4,,é\n99999,,e\n6,,f\n");
    assertThat(feed.sql("select id, note from traps order by id"))
        .containsExactly("1,a", "3,c", "6,f");
  }

  @Test
  void aGivenIdentityMovesTheSequence() {
    table("id int generated always as identity, note text", "keep-identity: true");
    feed.loads("id,note\n50,a\n");
    feed.loads("note\nb\n");
    assertThat(feed.sql("select id from traps order by id")).containsExactly("50", "51");
  }

  @Test
  void aDeferredConstraintStillNamesItsLine() {
    table("n int unique deferrable initially deferred", "");
    assertThat(feed.rejects("n\n1\n2\n1\n").problems()).containsExactly("4 refused");
  }

  @Test
  void aRowMayReferToALaterOneOfTheSameFile() {
    table("id int primary key, boss int references traps", "");
    feed.loads(
        IntStream.range(0, 100_000)
            .mapToObj(id -> id + ",99999\n")
            .collect(joining("", "id,boss\n", "")));
    assertThat(feed.sql("select count(*) from traps")).containsExactly("100000");
  }

  @Test
  void triggersFireAndMayRefuseARow() {
    table("n int, stamp text not null", "");
    feed.sql(
        """
        create or replace function stamp() returns trigger language plpgsql as $$
        begin
          if new.n < 0 then raise exception 'no debts' using errcode = 'P9999'; end if;
          new.stamp = 'seen';
          return new;
        end $$;
        create trigger stamp before insert on traps for each row execute function stamp()\
        """);
    assertThat(feed.rejects("n\n1\n-1\n").messages())
        .isEqualTo("was refused by the table traps: no debts");
    feed.loads("n\n1\n");
    assertThat(feed.sql("select * from traps")).containsExactly("1,seen");
  }

  @ParameterizedTest
  @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "create trigger talk before insert on traps for each row execute function talk()",
        "alter table traps add check (mutter(note))",
        "alter table traps add check (shout(note))",
        "alter table traps add loud boolean default shout(repeat('x', 4000))"
      })
  void aServerThatTalksOfEveryRowDoesNotHaltTheLoad(String talker) {
    table("note text", "");
    feed.sql(
        """
        create or replace function talk() returns trigger language plpgsql as $$
          begin raise info '%', new.note; return new; end $$;
        create or replace function mutter(note text) returns boolean language plpgsql as $$
          begin raise notice '%', note; return true; end $$;
        create or replace function shout(note text) returns boolean language plpgsql as $$
        begin raise info '%', note; return true; end $$;
        """
            + talker);
    feed.loads("note\n" + ("x".repeat(4_000) + "\n").repeat(10_000));
    assertThat(feed.sql("select count(*) from traps")).containsExactly("10000");
  }

  @Test
  void domainsAndOtherTypesAreCheckedToo() {
    table("n int", "");
    feed.sql(
        "drop domain if exists price cascade; create domain price as numeric(6,2); alter table"
            + " traps add cost price, add doc jsonb, add tags varchar(2)[], add fee money");
    assertThat(feed.rejects("cost\n1.005\n").problems()).containsExactly("2 cost too-precise");
    assertThat(feed.rejects("doc,tags\n{},{ab}\n{oops,{ab}\n").problems())
        .containsExactly("3 refused");
    assertThat(feed.rejects("tags\n{abc}\n").problems()).containsExactly("2 tags too-precise");
    feed.loads("doc,fee\n[1],12.5\n");
    assertThat(feed.sql("select doc, fee::numeric from traps")).containsExactly("[1],12.50");
  }

  @Test
  void aNameIsFoldedAsPostgresDoesOrElseTakenToTheLetter() {
    TestDatabase.POSTGRESQL.tables(feed, "\"MixedCase\" (n int)", "folded (n int)");
    feed.pipeline(INBOX, "sinks: [{table: public.MixedCase}, {table: Folded}]");
    assertThat(feed.loads("n\n1\n").tables())
        .containsExactly("public.MixedCase 1 0 0 0", "Folded 1 0 0 0");
  }

  @Test
  void eachValueInTheBinaryFormatIsTheOneThatTheServerWouldParse() {
    List<String> types =
        List.of(
            "smallint",
            "int",
            "bigint",
            "real",
            "numeric",
            "numeric(12,5)",
            "date",
            "timestamp",
            "timestamptz");
    table(
        IntStream.range(0, types.size())
            .mapToObj(n -> "v" + n + " " + types.get(n) + ", t" + n + " text")
            .collect(joining(", ")),
        "");
    Random random = new Random(1);
    StringBuilder rows =
        new StringBuilder(
            IntStream.range(0, types.size())
                .mapToObj(n -> "v" + n + ",t" + n)
                .collect(joining(",", "", "\n")));
    for (int row = 0; row < 3_000; row++) {
      long wide = row == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
      LocalDateTime moment =
          LocalDate.of(1, 1, 2)
              .atStartOfDay()
              .plus(random.nextLong(315_000_000_000_000_000L), ChronoUnit.MICROS);
      rows.append(
          Stream.of(
                  (short) wide,
                  (int) wide,
                  wide,
                  BigDecimal.valueOf(wide % 32_768, 2),
                  BigDecimal.valueOf(wide, random.nextInt(25)),
                  BigDecimal.valueOf(wide % Integer.MAX_VALUE, 5),
                  moment.toLocalDate(),
                  moment,
                  moment.atOffset(ZoneOffset.ofHours(random.nextInt(-12, 13))))
              .map(Values::spell)
              .map(value -> value + "," + value)
              .collect(joining(",", "", "\n")));
    }
    feed.loads(rows.toString());
    assertThat(
            feed.sql(
                "select count(*) from traps where "
                    + IntStream.range(0, types.size())
                        .mapToObj(n -> "v%d::text = t%d::%s::text".formatted(n, n, types.get(n)))
                        .collect(joining(" and "))))
        .containsExactly("3000");
  }

  @Test
  void aNullInAKeyOfADomainMatchesNull() {
    table("n int", "mode: upsert, key: [code]");
    feed.sql(
        "drop domain if exists code cascade; create domain code as varchar(5); alter table traps"
            + " add code code; insert into traps values (1, null)");

    assertThat(feed.loads("code,n\n,2\na,3\n").tables()).containsExactly("traps 1 1 0 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          numeric(5,2)[] | {1.5}                 | {1.005}
          price[]        | {1.5}                 | {1.005}
          interval(0)    | 90 seconds            | 1.5 seconds
          interval day   | 2 days                | 2 days 3 hours
          timestamp(0)[] | {2024-01-31T10:00:01} | {2024-01-31T10:00:00.5}
          date[]         | {2024-01-31}          | {2024-01-31T10:00:00}
          real[]         | {0.1}                 | {0.123456789012}
          "char"         | a                     | ab
          name           | short                 | a123456789b123456789c123456789d123456789e123456789f123456789g123456789
          name[]         | {short}               | {a123456789b123456789c123456789d123456789e123456789f123456789g123456789}
          """)
  void aValueThatItsTypeWouldRoundOrCutIsABadRow(String type, String fit, String unfit) {
    table("n int", "");
    feed.sql(
        "drop domain if exists price cascade; create domain price as numeric(6,2); alter table"
            + " traps add v "
            + type);

    assertThat(feed.rejects("n,v\n1," + fit + "\n2," + unfit + "\n3,\n").problems())
        .containsExactly("3 v too-precise");
    feed.loads("n,v\n1," + fit + "\n");
  }

  @Test
  void aKeyThatIsNotOfItsTypeIsABadRow() {
    table("address inet, n int", "mode: upsert, key: [address]");

    assertThat(feed.rejects("address,n\n10.0.0.1,1\nnowhere,2\n").problems())
        .containsExactly("3 refused");
  }

  @Test
  void rowSecurityNamesTheLineWhetherItRefusesOrHides() {
    table("id int, tenant text", "mode: upsert, key: [id]");
    feed.loads("id,tenant\n1,theirs\n");
    feed.sql(
        """
        do $$ begin create role tenant login; exception when duplicate_object then end $$;
        grant all on traps, flatbed_deliveries to tenant;
        alter table traps enable row level security;
        create policy reading on traps for select using (true);
        create policy adding on traps for insert with check (tenant = 'ours');
        create policy changing on traps for update using (tenant = 'ours')\
        """);
    feed.put(
        "connections.yaml", feed.text("connections.yaml").replace("user=postgres", "user=tenant"));

    assertThat(feed.rejects("id,tenant\n2,ours\n3,theirs\n").problems())
        .containsExactly("3 refused");
    assertThat(feed.rejects("id,tenant\n2,ours\n1,ours\n").problems()).containsExactly("3 refused");
  }

  @Test
  void aRowThatATriggerDropsIsBadButOneThatItSendsElsewhereIsNot() {
    TestDatabase.POSTGRESQL.tables(feed, "traps (n int)", "elsewhere (n int)");
    feed.pipeline(INBOX, "sinks: [{table: traps}]");
    feed.sql(
        """
        create or replace function sort() returns trigger language plpgsql as $$
        begin
          if new.n = 2 then insert into elsewhere values (2); end if;
          return case when new.n = 1 then new end;
        end $$;
        create trigger sort before insert on traps for each row execute function sort()\
        """);

    assertThat(feed.rejects("n\n1\n2\n3\n").problems()).containsExactly("4 refused");
    assertThat(feed.loads("n\n1\n2\n").texts("/notes"))
        .singleElement()
        .asString()
        .contains("1 of 2");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "raise exception 'deadlock detected'",
        "raise exception 'busy' using errcode = '55P03'"
      })
  void aFaultOfTheServerThatIsRaisedAgainIsNotTheSenders(String raise) {
    table("n int", "after: \"do $$ begin " + raise + "; end $$\"");

    assertThat(feed.fails("n\n1\n").outcome()).isEqualTo("failed");
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void norDoesItHaltRawStaging() {
    TestDatabase.POSTGRESQL.tables(feed, "staged (delivery text, line bigint, record text)");
    feed.pipeline("files: inbox/*\nsource: {raw-staging: {table: staged}}", TO_FILE);
    feed.sql(
        """
        create or replace function recite() returns trigger language plpgsql as $$
        begin raise info '%', new.record; return new; end $$;
        create trigger recite before insert on staged for each row execute function recite()\
        """);

    assertThat(feed.loads("note\n" + ("x".repeat(4_000) + "\n").repeat(10_000)).counts())
        .startsWith(10_000);
  }

  @Test
  void aPoolerInTransactionModeIsNamed() throws IOException {
    table("n int", "mode: upsert, key: [n]");
    try (PgBouncer pooler = new PgBouncer(feed.folder)) {
      feed.put("connections.yaml", "default: {url: '" + PostgresCluster.url(pooler.port()) + "'}");
      // Two at once make the pooler open two sessions, which it then hands out by turns.
      CompletableFuture<Said> other =
          CompletableFuture.supplyAsync(() -> feed.cli("sql", "select pg_sleep(1)"));
      feed.sql("select pg_sleep(1)");
      other.join().exits(0);

      assertThat(feed.fails("n\n1\n").messages()).contains("PgBouncer", "session mode");
    }
  }
}
