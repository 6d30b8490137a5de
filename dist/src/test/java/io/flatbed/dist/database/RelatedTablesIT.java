package io.flatbed.dist.database;

import static org.assertj.core.api.Assertions.assertThat;

import io.flatbed.dist.support.DatabaseTest;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RelatedTablesIT extends DatabaseTest {
  private static final String HEADER = "list,owner,section,weight,field\n";
  private static final String FIRST =
      HEADER + "A,x,S1,1,F1\nB,y,S1,2,F1\nA,x,S1,1,F2\nA,x,S2,,\nC,z,,,\n";

  @BeforeEach
  void threeLevels() {
    tables(
        "lists (id int IDENTITY primary key, name varchar(5) not null, owner varchar(5))",
        "sections (id int IDENTITY primary key, list_id int not null references lists (id), title"
            + " varchar(5), weight int check (weight < 10))",
        "fields (section_id int not null references sections (id), list_id int references lists"
            + " (id), label varchar(5))");
  }

  private void sink(String options, String... more) {
    feed.pipeline(
        INBOX,
        """
        sinks:
          - table:
              name: lists
              %s
              key: [name]
              columns: {name: list, owner: owner}
              children:
                - name: sections
                  key: [title]
                  columns: {title: section, weight: weight}
                  children:
                    - {name: fields, key: [label], columns: {label: field}}
        """
            .formatted(options.replace("; ", "\n      ")),
        String.join("\n", more));
  }

  private List<String> tree() {
    return feed.sql(
        "select l.name, l.owner, s.title, s.weight, f.label from lists l left join sections s on"
            + " s.list_id = l.id left join fields f on f.section_id = s.id and f.list_id = l.id"
            + " order by 1, 3, 5");
  }

  @Test
  void eachLevelGetsItsRowsOnceWithTheKeysOfItsAncestors() {
    sink("");
    assertThat(feed.loads(FIRST).tables())
        .containsExactly("lists 3 0 0 0", "sections 3 0 0 0", "fields 3 0 0 0");
    assertThat(tree())
        .containsExactly("A,x,S1,1,F1", "A,x,S1,1,F2", "A,x,S2,,", "B,y,S1,2,F1", "C,z,,,");
  }

  @Test
  void childrenInheritUpsertAndTheirKeysCountWithinTheParent() {
    sink("mode: upsert");
    feed.loads(FIRST);
    assertThat(feed.loads(HEADER + "B,new,S1,5,F1\nB,new,S2,6,F9\n").tables())
        .containsExactly("lists 0 1 0 0", "sections 1 1 0 0", "fields 1 0 0 1");
    assertThat(tree()).contains("A,x,S1,1,F1", "B,new,S1,5,F1", "B,new,S2,6,F9").hasSize(6);
  }

  @Test
  void replaceWithinAScopeTakesTheChildrenToo() {
    sink("mode: replace; scope: [name]");
    feed.loads(FIRST);
    assertThat(feed.loads(HEADER + "A,x,S9,9,F9\n").tables())
        .containsExactly("lists 1 0 1 0", "sections 1 0 2 0", "fields 1 0 2 0");
    assertThat(tree()).containsExactly("A,x,S9,9,F9", "B,y,S1,2,F1", "C,z,,,");
  }

  @Test
  void oneRefusedChildLoadsNothingAtAnyLevel() {
    sink("");
    assertThat(feed.rejects(FIRST + "D,w,S1,10,F1\nD,w,S1,10,F2\n").problems())
        .containsExactly("7 refused", "8 refused");
    assertThat(tree()).isEmpty();
  }

  @Test
  void withinTheAllowanceEverySinkEndsWithTheSameRecords() {
    sink("", "  - csv: out/a.csv", "rejects: {allow: 1}");
    assertThat(feed.loads(HEADER + "A,x,S1,1,F1\nD,w,S1,10,F1\n").counts())
        .containsExactly(2, 1, 1, 0);
    assertThat(tree()).containsExactly("A,x,S1,1,F1");
    assertThat(feed.text("out/a.csv")).isEqualTo(HEADER + "A,x,S1,1,F1\n");
  }

  @Test
  void aParentThatDisagreesWithItselfOrIsMissingIsBad() {
    sink("");
    assertThat(feed.rejects(HEADER + "A,x,S1,1,F1\nA,x,S1,2,F2\n").problems())
        .containsExactly("2 weight repeated-key", "3 weight repeated-key");
    assertThat(feed.rejects(HEADER + "A,x,,,F1\n").problems()).containsExactly("2 no-parent");
  }

  @Test
  void aParentThatTheTableHasTwiceIsBad() {
    feed.sql("insert into lists (name) values ('A'), ('A')");
    sink("mode: insert-new");
    assertThat(feed.rejects(HEADER + "A,x,S1,1,F1\n").problems())
        .containsExactly("2 list ambiguous-key");
  }

  @Test
  void aChildWithNoForeignKeyNamesItsParentAndMayHaveACondition() {
    tables("remarks (of_list int, remark varchar(3))");
    String sinks =
        "sinks: [{table: {name: lists, key: [name], columns: {name: list}, children: [{name:"
            + " remarks, %s when: weight > 1, columns: {remark: field}}]}}]";
    feed.put("inbox/a.csv", HEADER + "A,x,S1,2,F1\nA,x,S1,2,F1\nA,x,S1,1,too long\nA,x,S1,,F3\n");
    assertThat(feed.mistakes(INBOX, sinks.formatted(""))).contains("parent: COLUMN");
    feed.pipeline(INBOX, sinks.formatted("parent: of_list,"));
    feed.run(0);
    assertThat(feed.sql("select name, remark from lists join remarks on of_list = id"))
        .containsExactly("A,F1", "A,F1");
  }

  @Test
  void aLookupTakesTheOneMatchAndSeesItsWhere() {
    feed.sql(
        "insert into lists (name, owner) values ('A', 'x'), ('B', 'y'), ('B', 'z'), ('C', 'old'),"
            + " ('C', 'new')");
    feed.pipeline(
        INBOX,
        "steps: [{lookup: {table: lists, where: 'owner <> ${var:skip}', match: {name: list}, take:"
            + " {who: owner}}}]",
        TO_FILE,
        "rejects: {allow: all}");
    feed.put("inbox/a.csv", "list,n\nA,1\n,2\nB,3\nC,4\nnobody-at-all,5\nA,6\n");
    assertThat(feed.run(0, "--var", "skip=old").get(0).problems())
        .containsExactly("4 list several-matches", "6 list no-match");
    assertThat(feed.text("out/a.csv")).isEqualTo("list,n,who\nA,1,x\n,2,\nC,4,new\nA,6,x\n");
  }

  @Test
  void aLookupCanReadTheTableThatIsBeingWrittenAndLeavesAbsentAbsent() {
    feed.sql("insert into lists (name, owner) values ('A', 'x'), ('B', 'y')");
    feed.pipeline(
        INBOX,
        """
        steps:
          - map-headers: {columns: {name: text, like: text}}
          - lookup: {table: lists, match: {name: like}, take: {owner: owner}, missing: empty}
          - derive: {owner: UPPER(owner)}
        sinks: [{table: {name: lists, mode: upsert, key: [name], columns: {name: name, owner: owner}}}]\
        """);
    feed.loads("name,like\nC,A\nD,nobody\n");
    feed.loads("name\nB\n");
    assertThat(feed.sql("select name, owner from lists order by 1"))
        .containsExactly("A,x", "B,y", "C,X", "D,");
  }
}
