package dev.penstock.service.watermark;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * How far a watermark has got. Every row below the floor is loaded; of those from the floor up, the seen ones are.
 *
 * @param mark the highest value at the last run
 * @param floor null while all rows must be read
 * @param held the mark that the floor moves to once the writers that were open with it have ended
 * @param columns those whose values the fingerprints cover
 * @param seen two longs for each row: the fingerprint of its key and mark, and that of its values
 * @param highest the highest value among the seen rows
 * @param keys the file of the loaded keys, where deletes are detected
 */
record Position(
        @Nullable BigDecimal mark,
        @Nullable BigDecimal floor,
        @Nullable BigDecimal held,
        Set<String> writers,
        List<String> columns,
        String seen,
        @Nullable BigDecimal highest,
        @Nullable String keys) {
    static final Position START = new Position(null, null, null, Set.of(), List.of(), "", null, null);

    /** Where a run will leave it that finds this highest value, and then these writers, before it reads. */
    Position advance(@Nullable BigDecimal top, Set<String> open, BigDecimal window) {
        BigDecimal reach = top == null ? null : top.subtract(window);
        boolean heldIsFree = Collections.disjoint(writers, open);
        BigDecimal safe = open.isEmpty() ? reach : heldIsFree ? held : null;
        return new Position(
                higher(mark, top),
                higher(floor, safe),
                open.isEmpty() ? null : heldIsFree ? reach : held,
                heldIsFree ? open : writers,
                columns,
                "",
                null,
                keys);
    }

    static @Nullable BigDecimal higher(@Nullable BigDecimal one, @Nullable BigDecimal other) {
        return one == null ? other : other == null ? one : one.max(other);
    }

    Map<Long, Long> seenRows() {
        ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(seen));
        Map<Long, Long> rows = new HashMap<>();
        while (bytes.hasRemaining()) {
            rows.put(bytes.getLong(), bytes.getLong());
        }
        return rows;
    }

    Position with(
            List<String> covered, Map<Long, Long> rows, @Nullable BigDecimal highestSeen, @Nullable String keyFile) {
        ByteBuffer bytes = ByteBuffer.allocate(2 * Long.BYTES * rows.size());
        new TreeMap<>(rows)
                .forEach((identity, values) -> bytes.putLong(identity).putLong(values));
        return new Position(
                mark,
                floor,
                held,
                writers,
                covered,
                Base64.getEncoder().encodeToString(bytes.array()),
                highestSeen,
                keyFile);
    }
}
