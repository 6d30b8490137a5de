package io.flatbed.api.option;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class TemplateTest {
  @Test
  void valuesAreNeverSearchedForPlaceholders() {
    assertThat(Template.parse("a${x}b${y}").fill(name -> "${" + name + name + "}"))
        .isEqualTo("a${xx}b${yy}");
  }

  @Test
  void aDoubledDollarStandsForItself() {
    Template template = Template.parse("$${x} costs $5 ${y}");
    assertThat(template.placeholders()).containsExactly("y");
    assertThat(template.fill(name -> "!")).isEqualTo("${x} costs $5 !");
  }

  @Test
  void anOpenPlaceholderIsAMistake() {
    assertThatThrownBy(() -> Template.parse("${file.name")).hasMessageContaining("closing }");
  }
}
