package io.flatbed.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "Last Name",
        "last_name",
        "LAST-NAME",
        " last.name\u00a0",
        "\uFEFFLast/Name",
        "last\u200Bname",
        "last\nname"
      })
  void caseSeparatorsAndInvisibleCharactersDoNotCount(String header) {
    assertThat(Names.key(header)).isEqualTo("lastname");
  }

  @Test
  void aSeparatorBetweenDigitsCounts() {
    assertThat(Names.key("1/22/20"))
        .isNotEqualTo(Names.key("12/2/20"))
        .isEqualTo(Names.key("1-22-20"));
  }

  @Test
  void anAccentIsTheSameComposedOrNot() {
    assertThat(Names.key("Café"))
        .isEqualTo(Names.key("cafe\u0301"))
        .isNotEqualTo(Names.key("cafe"));
  }
}
