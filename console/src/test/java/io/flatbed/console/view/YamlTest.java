package io.flatbed.console.view;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "notify: [{email: {password: 'it''s swordfish'}}]",
        "# Password: swordfish",
        "connections:\r\n  a:\r\n\r\n# old\r\n    x: swordfish\r\n",
        "x: jdbc:sqlserver://db;pwd=swordfish",
        "x: {secret: '${env:A}swordfish'}",
        "x: known-to-the-engine"
      })
  void aSecretIsBlanked(String yaml) {
    assertThat(
            Yaml.withoutSecrets(
                yaml + "\nsource: csv", text -> text.replace("known-to-the-engine", "***")))
        .contains("***")
        .endsWith("\nsource: csv")
        .doesNotContain("swordfish");
  }

  @Test
  void aPlaceholderStays() {
    String yaml = "notify: [{webhook: {url: \"${secret:teams}\", format: teams}}]\nkey: id\n";
    assertThat(Yaml.withoutSecrets(yaml, text -> text)).isEqualTo(yaml);
  }
}
