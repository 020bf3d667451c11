package dev.penstock.connectors.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.check.Term;
import dev.penstock.expression.value.DateTime;
import dev.penstock.expression.value.Decimal;
import dev.penstock.expression.value.Text;
import dev.penstock.model.Column;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes seeded values of every type to a database, updates the rows with them, and reads them back. */
final class RoundTrip {
    private static final String COLUMNS =
            "ID integer key; A_SMALL smallint; A_BIG bigint; A_MONEY decimal(12,2); A_WIDE decimal(38,10); A_DOUBLE double;"
                    + " A_TEXT string(20); A_LONG string; A_BYTES binary(8); A_DAY date; A_TIME datetime(6); A_MOMENT instant(6); A_FLAG boolean";
    private static final List<String> TEXTS =
            List.of("", " ", "a ", "東京 😀", "O'Neil \"x\"", "back\\slash\\N", "tab\tline\r\n", "NULL", "ıİß");
    private static final List<String> TIMES = List.of(
            "2025-03-09T02:30:00",
            "2018-11-04T00:00:00",
            "2025-11-02T01:30:00.123456",
            "0001-01-01T00:00:00",
            "1582-10-10T12:00:00",
            "9999-12-31T23:59:59.999999");

    private final Random random;
    private final int rows;
    private final boolean emptyIsNull;
    private final List<Column> columns =
            Stream.of(COLUMNS.split("; ")).map(Column::parse).toList();

    RoundTrip(Random random, int rows, boolean emptyIsNull) {
        this.random = random;
        this.rows = rows;
        this.emptyIsNull = emptyIsNull;
    }

    void through(TestDatabase database) {
        for (String treatment : List.of("insert", "update")) {
            Batch sent = batch();
            DatabaseRun write =
                    DatabaseRun.copy(database, COLUMNS).createTargets().session("treatRowsAs: " + treatment);
            write.given = sent;
            write.run();
            DatabaseRun read = DatabaseRun.copy(database, COLUMNS).session("bindings: {S: {table: T}}");
            read.taken = new ArrayList<>();
            read.run();
            assertThat(read.taken.stream().flatMap(this::lines))
                    .as(treatment)
                    .containsExactlyInAnyOrderElementsOf(lines(sent).toList());
        }
    }

    private Stream<String> lines(Batch batch) {
        return IntStream.range(0, batch.size())
                .mapToObj(row -> Stream.of(batch.columns())
                        .map(column -> column.text(row))
                        .map(text -> text == null || (emptyIsNull && text.isEmpty()) ? "null" : "'" + text + "'")
                        .collect(Collectors.joining(", ")));
    }

    private Batch batch() {
        Vector[] vectors = Vector.of(columns.stream().map(Column::type).toList(), rows);
        for (int row = 0; row < rows; row++) {
            ((LongVector) vectors[0]).set(row, row);
            for (int i = 1; i < vectors.length; i++) {
                Type type = vectors[i].type();
                vectors[i].set(row, new Term.Constant(type, random.nextInt(10) == 0 ? null : value(type, row)));
            }
        }
        return Batch.of(vectors, rows, 1);
    }

    private Object value(Type type, int row) {
        return switch (type.kind()) {
            case SMALLINT, INTEGER -> (long) (short) random.nextInt();
            case BIGINT -> row < 2 ? (row == 0 ? Long.MIN_VALUE : 9_007_199_254_740_993L) : random.nextLong();
            case DECIMAL -> {
                BigInteger digits = new BigInteger(random.nextInt(type.precision() * 10 / 3), random)
                        .multiply(BigInteger.TEN.pow(random.nextInt(9)));
                BigDecimal number = new BigDecimal(digits.mod(BigInteger.TEN.pow(type.precision())), type.scale());
                yield new Decimal().set(random.nextBoolean() ? number : number.negate());
            }
            case DOUBLE -> random.nextGaussian() * Math.pow(10, random.nextInt(-30, 30));
            case STRING ->
                Text.of(TEXTS.get(random.nextInt(TEXTS.size()))
                        .repeat(type.precision() == 0 ? random.nextInt(1, 50) : 1));
            case BINARY -> {
                byte[] bytes = new byte[random.nextInt(1, 9)];
                random.nextBytes(bytes);
                yield new Text().view(bytes, 0, bytes.length);
            }
            case DATE, DATETIME, INSTANT -> {
                DateTime time = row < TIMES.size()
                        ? new DateTime().set(LocalDateTime.parse(TIMES.get(row)))
                        : new DateTime().set(random.nextLong(DateTime.MIN, DateTime.MAX), 0);
                yield type.kind() == Kind.DATE ? time.set(time.day() * DateTime.DAY, 0) : time;
            }
            case BOOLEAN, ANY -> random.nextBoolean();
        };
    }
}
