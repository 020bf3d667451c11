package dev.penstock.engine.parse;

import static dev.penstock.engine.MappingTable.mapping;

import dev.penstock.engine.MappingTable;
import org.junit.jupiter.api.Test;

class ParseTest {
    private static final String BAD = "id integer | ERROR_PORT string | ERROR_CODE string\n";

    private static MappingTable step(String properties, String rows) {
        return mapping("steps: [{name: s, from: doc, " + properties
                        + "}]\nlinks: [in -> s, s -> out, \"s[errors] -> bad\"]")
                .source("in", "id integer | doc string\n" + rows);
    }

    @Test
    void jsonFieldsAreTypedAndWrongTextIsARowError() {
        step("""
                kind: parse, fields: ["total decimal(6,2)", {name: city, type: string(5), path: to.city},
                  {name: tag, type: string, path: "tags[1]"}, tags string, at instant, paid boolean]""", """
                1 | {"total": 10.50, "to": {"x": [{}], "city": "Köln"}, "tags": ["a", "b\\n"], "at": "2024-01-01T10:00:00+02:00"}
                2 | {"total": null, "paid": true}
                3 | NULL
                4 | {"total": 1.234}
                5 | {"total": 1
                6 | {"to": {"city": "Hamburg"}}
                7 | {"total": 1, "total": 2}
                8 | {"to": [{"city": "Rome"}]}
                9 | {} {}
                """.replace("\\n", "\\u00e9"))
                .target("out", """
                        id integer | total decimal(6,2) | city string | tag string | tags string | at string | paid integer
                        1 | 10.50 | Köln | bé   | ["a", "b\\u00e9"] | 2024-01-01 08:00:00 | NULL
                        2 | NULL  | NULL | NULL | NULL | NULL | 1
                        3 | NULL  | NULL | NULL | NULL | NULL | NULL
                        """)
                .target("bad", BAD + """
                        4 | total | DIGITS_LOST
                        5 | doc   | INVALID_JSON
                        6 | city  | TEXT_CUT
                        7 | doc   | AMBIGUOUS_FIELD
                        8 | doc   | WRONG_PATH
                        9 | doc   | INVALID_JSON
                        """)
                .check();
    }

    @Test
    void xmlFieldsComeFromElementsAndAttributes() {
        step("""
                kind: parse, format: xml, fields: [{name: "no", type: integer, path: "@no"}, name string,
                  {name: day, type: date, path: "when/day[2]", format: DD.MM.YYYY}, box string]""", """
                1 | <o xmlns="urn:x" no="7"><name>A &amp; B</name><when><day/><day> 02.03.2024 </day></when></o>
                2 | <o><box><a>1</a></box></o>
                3 | <o><name>a</name><name>b</name></o>
                4 | <!DOCTYPE o [<!ENTITY e "x">]><o><name>&e;</name></o>
                5 | <o>
                """).target("out", """
                        id integer | no integer | name string | day string | box string
                        1 | 7    | A & B | 2024-03-02 | NULL
                        2 | NULL | NULL  | NULL | <box><a>1</a></box>
                        """).target("bad", BAD + """
                        3 | doc | AMBIGUOUS_FIELD
                        4 | doc | INVALID_XML
                        5 | doc | INVALID_XML
                        """).check();
    }

    @Test
    void delimitedFieldsGoByPlace() {
        step("kind: parse, format: delimited, delimiter: '::', fields: [a string, b string, n integer]", """
                1 | x::"y::""z"::3
                2 | ::y::::
                3 | x::y
                4 | x::y::3::4
                5 | x::"y::3
                """)
                .target("out", """
                        id integer | a string | b string | n integer
                        1 | x    | y::"z | 3
                        2 | NULL | y     | NULL
                        """)
                .target("bad", BAD + """
                        3 | doc | FIELD_COUNT
                        4 | doc | FIELD_COUNT
                        5 | doc | INVALID_QUOTE
                        """)
                .check();
    }

    @Test
    void aJsonListBecomesRowsAndAnEmptyOneKeepsItsRow() {
        step("kind: flatten, rows: order.lines, position: line, fields: [sku string, n integer]", """
                1 | {"order": {"lines": [{"sku": "a", "n": 1}, {"sku": "b", "n": "x"}, null, {"sku": "c"}]}}
                2 | {"order": {"lines": []}}
                3 | {"order": {"lines": [{"sku": "d"}, {
                4 | {"order": {"lines": {"sku": "e"}}}
                """)
                .target("out", """
                        id integer | line integer | sku string | n integer
                        1 | 1    | a    | 1
                        1 | 3    | NULL | NULL
                        1 | 4    | c    | NULL
                        2 | NULL | NULL | NULL
                        4 | 1    | e    | NULL
                        """)
                .target("bad", BAD + """
                        1 | n   | NOT_A_NUMBER
                        3 | doc | INVALID_JSON
                        """)
                .check();
    }

    @Test
    void xmlItemsReadTheirAncestors() {
        step("""
                kind: flatten, format: xml, rows: o/line, dropEmpty: true,
                  fields: [{name: sku, type: string, path: .}, {name: of, type: integer, path: ../@no}]""", """
                1 | <o no="7"><line>a</line><other/><line>b</line></o>
                2 | <o/>
                3 | <p><line>c</line></p>
                """)
                .target("out", """
                        id integer | sku string | of integer
                        1 | a | 7
                        1 | b | 7
                        """)
                .target("bad", BAD + "3 | doc | WRONG_PATH")
                .check();
    }

    @Test
    void delimitedPartsBecomeRowsUnderTheNameOfTheirPort() {
        step("kind: flatten, format: delimited, delimiter: ;, fields: [doc integer]", "1 | 5;;7;8\n2 | NULL")
                .target("out", """
                        id integer | doc integer
                        1 | 5
                        1 | NULL
                        1 | 7
                        1 | 8
                        2 | NULL
                        """)
                .target("bad", BAD)
                .check();
    }
}
