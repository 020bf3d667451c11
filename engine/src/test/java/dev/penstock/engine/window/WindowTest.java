package dev.penstock.engine.window;

import static dev.penstock.engine.MappingTable.mapping;

import org.junit.jupiter.api.Test;

class WindowTest {
    @Test
    void functionsMixWithPortsFiltersAndDefaults() {
        mapping("""
                steps:
                  - kind: window
                    name: w
                    groupBy: [shop]
                    orderBy: [day]
                    frame: {from: -1, to: 0}
                    ports:
                      - change integer = sales - LAG(sales, 1, sales)
                      - large integer = SUM(sales, sales > 10)
                      - known integer = LAST(sales)
                      - n integer = ROW_NUMBER()
                links: [in -> w, w -> out]
                """).source("in", """
                        shop string | day integer | sales integer
                        b | 1 | 5
                        a | 3 | NULL
                        a | 1 | 10
                        a | 2 | 30
                        """).target("out", """
                        shop string | n integer | change integer | large integer | known integer
                        a | 1 | 0    | NULL | 10
                        a | 2 | 20   | 30   | 30
                        a | 3 | NULL | 30   | 30
                        b | 1 | 0    | NULL | 5
                        """).check();
    }
}
