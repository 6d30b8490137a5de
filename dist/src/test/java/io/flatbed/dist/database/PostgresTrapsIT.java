package io.flatbed.dist.database;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.data.Values;
import io.flatbed.dist.support.FeedTest;
import io.flatbed.dist.support.TestDatabase;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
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
  @Timeout(value = 2, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  @ValueSource(
      strings = {
        "create trigger talk before insert on traps for each row execute function talk()",
        "alter table traps add check (mutter(note))"
      })
  void aServerThatTalksOfEveryRowDoesNotHaltTheLoad(String talker) {
    table("note text", "");
    feed.sql(
        """
        create or replace function talk() returns trigger language plpgsql as $$
          begin raise info '%', new.note; return new; end $$;
        create or replace function mutter(note text) returns boolean language plpgsql as $$
          begin raise notice '%', note; return true; end $$;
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
    assertThat(feed.rejects("doc,tags\n{},{ab}\n{oops,{ab}\n{},{abc}\n").problems())
        .containsExactly("3 refused", "4 refused");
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
}
