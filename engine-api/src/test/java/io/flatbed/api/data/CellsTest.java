package io.flatbed.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CellsTest {
  private static Cells of(String... values) {
    CellsBuilder cells = new CellsBuilder(1, 0);
    Arrays.stream(values).forEach(cells::add);
    return cells.build();
  }

  private static List<String> values(Cells cells) {
    return IntStream.range(0, cells.size()).mapToObj(cells::textOrNull).toList();
  }

  @Test
  void anEmptyStringIsNotNull() {
    assertThat(values(of("", null, "é"))).containsExactly("", null, "é");
    assertThat(values(Cells.repeat("", 2))).containsExactly("", "");
  }

  @Test
  void trimmingTakesSpacesTabsAndNoBreakSpacesButNoPartOfALetter() {
    assertThat(values(of(" a b\t", "\u00a0à\u00a0", " \u00a0", null, "voilà").trimmed()))
        .containsExactly("a b", "à", null, null, "voilà");
  }

  @Test
  void aSelectionSharesTheBytes() {
    Cells cells = of("a", null, "c");
    Cells selected = cells.select(new int[] {0, 0, 1, 2});
    assertThat(values(selected)).containsExactly("a", "a", null, "c");
    assertThat(selected.bytes()).isSameAs(cells.bytes());
  }
}
