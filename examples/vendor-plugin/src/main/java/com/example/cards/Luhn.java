package com.example.cards;

import io.flatbed.api.Check;
import io.flatbed.api.Context;
import io.flatbed.api.Option;
import io.flatbed.api.Step;
import io.flatbed.api.Validator;
import io.flatbed.api.data.Column;
import io.flatbed.api.data.Schema;

@Step(name = "luhn", doc = "Rejects card numbers with a wrong check digit.")
public record Luhn(@Option("The column to check.") String column) implements Validator {
  @Override
  public Check bind(Schema input, Context context) {
    Column card = input.column(column);
    return Check.stateless(
        (row, problems) -> {
          if (!row.isNull(card) && !hasValidCheckDigit(row.text(card))) {
            problems.reject(card, "check-digit", "is not a valid card number; check its digits");
          }
        });
  }

  private static boolean hasValidCheckDigit(String number) {
    int sum = 0;
    for (int fromRight = 0; fromRight < number.length(); fromRight++) {
      int digit = (number.charAt(number.length() - 1 - fromRight) - '0') * (1 + fromRight % 2);
      sum += digit / 10 + digit % 10;
    }
    return number.matches("\\d{12,19}") && sum % 10 == 0;
  }
}
