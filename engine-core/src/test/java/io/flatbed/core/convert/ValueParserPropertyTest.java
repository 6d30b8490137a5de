package io.flatbed.core.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.api.convert.Conversion;
import io.flatbed.api.convert.Notation;
import io.flatbed.api.data.Cells;
import io.flatbed.api.data.CellsBuilder;
import io.flatbed.api.data.Type;
import io.flatbed.api.data.Values;
import java.time.Year;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Fuzzes the parsers. {@code -Djqwik.tries.default=1000000} makes it longer. */
class ValueParserPropertyTest {
  private static final List<String> TYPES =
      List.of(
          "integer",
          "decimal(6,2)",
          "decimal(38,3)",
          "float",
          "boolean",
          "date",
          "time",
          "timestamp",
          "timestamptz");

  @Provide
  Arbitrary<String> nearMisses() {
    Arbitrary<String> pieces =
        Arbitraries.of(
            "0",
            "1",
            "9",
            "00",
            "12",
            "29",
            "31",
            "123",
            "2024",
            "999999999",
            "-",
            "+",
            ".",
            ",",
            ":",
            " ",
            "/",
            "E",
            "T",
            "Z",
            "(",
            ")",
            "Y",
            "true",
            "Mar",
            "pm",
            "é",
            "2024-02-",
            "2023-02-29",
            "2024-01-31",
            " 23:59:",
            "T00:00:00",
            "+19:00");
    return pieces
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(list -> String.join("", list).strip())
        .filter(text -> !text.isEmpty());
  }

  @Property(seed = "20240131")
  void theBytePathGivesWhatTheGeneralPathDoes(
      @ForAll("nearMisses") String text, @ForAll NumberSpelling.Mark mark) throws BadValue {
    for (String type : TYPES) {
      ValueParser parser = parser(type, mark);
      byte[] bytes = text.getBytes(UTF_8);
      CellsBuilder out = new CellsBuilder(1, 0);
      boolean usual = parser.parseUsual(bytes, 0, bytes.length, out);
      Cells cells = out.build();
      assertThat(cells.size()).isEqualTo(usual ? 1 : 0);
      if (usual) {
        assertThat(cells.text(0)).as(type).isEqualTo(parser.parse(text));
      }
      assertViewAgrees(parser, text);
    }
  }

  @Example
  void theBytePathsAgreeOnEveryValueThatIsOneByteFromAUsualOne() throws BadValue {
    for (String usual :
        List.of("2024-02-29", "1900-02-28", "0100-12-31 23:59:59", "-10.25", "10.250", "10", "Y")) {
      for (int at = 0; at < usual.length(); at++) {
        for (char other = '!'; other <= '~'; other++) {
          String text = usual.substring(0, at) + other + usual.substring(at + 1);
          for (NumberSpelling.Mark mark : NumberSpelling.Mark.values()) {
            theBytePathGivesWhatTheGeneralPathDoes(text, mark);
          }
        }
      }
    }
  }

  @Example
  void everyDayOfACycleOfLeapYearsIsViewedAndNoOther() {
    ValueParser dates = parser("date", NumberSpelling.Mark.UNKNOWN);
    for (int year : List.of(1900, 2000, 2023, 2024)) {
      long viewed =
          IntStream.range(0, 10_000)
              .mapToObj(digits -> "%d-%02d-%02d".formatted(year, digits / 100, digits % 100))
              .filter(text -> dates.view(Cells.repeat(text, 1)).isPresent())
              .count();
      assertThat(viewed).isEqualTo(Year.of(year).length());
    }
  }

  private static void assertViewAgrees(ValueParser parser, String text) throws BadValue {
    Optional<Cells> view = parser.view(new CellsBuilder(2, 0).addNull().add(text).build());
    if (view.isPresent()) {
      assertThat(view.get().isNull(0)).isTrue();
      assertThat(view.get().text(1)).isEqualTo(parser.parse(text));
    }
  }

  @Property(seed = "20240131")
  void anyTextIsEitherRefusedOrReadIntoTheOneSpelling(
      @ForAll("nearMisses") String text, @ForAll NumberSpelling.Mark mark) throws BadValue {
    for (String type : TYPES) {
      String spelled;
      try {
        spelled = parser(type, mark).parse(text);
      } catch (BadValue refused) {
        assertThat(refused.about("c", text).summary()).isNotBlank();
        continue;
      }
      assertThat(Values.read(Type.parse(type).kind(), spelled)).isNotNull();
      assertThat(parser(type, NumberSpelling.Mark.POINT).parse(spelled))
          .as(type)
          .isEqualTo(spelled);
    }
  }

  private static ValueParser parser(String type, NumberSpelling.Mark mark) {
    Conversion target = Conversions.strict(type);
    return switch (target.type().kind()) {
      case INTEGER, DECIMAL ->
          new ExactParser(new NumberSpelling(mark, Notation.PLAIN), target, new LongAdder());
      case FLOAT ->
          new FloatParser(new NumberSpelling(mark, Notation.PLAIN), target, new LongAdder());
      case BOOLEAN -> new BooleanParser();
      default -> new TemporalParser(Conversions.UNDECLARED, target, false, new LongAdder());
    };
  }
}
