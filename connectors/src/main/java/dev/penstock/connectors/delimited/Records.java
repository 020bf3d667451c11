package dev.penstock.connectors.delimited;

import dev.penstock.engine.batch.TextVector;
import dev.penstock.expression.Type;
import dev.penstock.model.file.Delimited;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the records and fields in one block of UTF-8, which ends with a line end and has 8 spare bytes after it. */
final class Records {
    static final int SPARE = Long.BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final long ONES = 0x0101010101010101L;
    private static final long HIGHS = 0x8080808080808080L;

    final byte[] bytes;
    final int length;
    /** By slot, then by record. */
    final int[][] starts;

    final int[][] ends;
    /** For each record, the lines before it in the block. */
    int[] lines;

    int count;
    int lineCount;
    /** Where a record starts whose quote is still open at the end of the block, or else the length. */
    int end;
    /** The records that do not have the expected fields, with how many they have; -1 for text after a closing quote. */
    final Map<Integer, Integer> odd = new LinkedHashMap<>();

    private final int[] slots;
    private final byte delimiter;
    private final int quote;
    private final List<int[]> doubledQuotes = new ArrayList<>();

    /** @param slots for each field of a record, where to keep it, or -1 */
    Records(byte[] bytes, int length, int[] slots, int slotCount, Delimited format) {
        this.bytes = bytes;
        this.length = length;
        this.slots = slots;
        delimiter = (byte) format.delimiterOrDefault().charAt(0);
        quote = format.quoteOrDefault().isEmpty()
                ? Integer.MIN_VALUE
                : format.quoteOrDefault().charAt(0);
        int guess = length / (6 * slots.length) + 16;
        starts = new int[slotCount][guess];
        ends = new int[slotCount][guess];
        lines = new int[guess];
        while (end < length && scanRecord()) {
            count++;
        }
    }

    /** Marks each zero byte of the word. Marks above the lowest may be false. */
    private static long zeros(long word) {
        return (word - ONES) & ~word & HIGHS;
    }

    /** The next place of this byte or a line end. */
    private int next(int from, int wanted) {
        for (int at = from; ; at += Long.BYTES) {
            long word = (long) LONGS.get(bytes, at);
            long found = zeros(word ^ ONES * wanted) | zeros(word ^ ONES * '\n') | zeros(word ^ ONES * '\r');
            if (found != 0) {
                return at + (Long.numberOfTrailingZeros(found) >>> 3);
            }
        }
    }

    private boolean scanRecord() {
        if (count == lines.length) {
            grow();
        }
        int at = end;
        int field = 0;
        int breaks = 1;
        boolean malformed = false;
        while (true) {
            int slot = field < slots.length ? slots[field] : -1;
            int from = at;
            int to;
            if (bytes[at] == quote) {
                from++;
                boolean doubled = false;
                for (at = next(from, quote); bytes[at] != quote || bytes[at + 1] == quote; at = next(at + 1, quote)) {
                    if (at == length - 1) {
                        return false;
                    }
                    breaks += bytes[at] == '\n' || (bytes[at] == '\r' && bytes[at + 1] != '\n') ? 1 : 0;
                    if (bytes[at] == quote) {
                        doubled = true;
                        at++;
                    }
                }
                to = at++;
                if (doubled && slot >= 0) {
                    doubledQuotes.add(new int[] {slot, count});
                }
                if (bytes[at] != delimiter && bytes[at] != '\n' && bytes[at] != '\r') {
                    malformed = true;
                    at = next(at, delimiter);
                }
            } else {
                at = next(at, delimiter);
                to = at;
            }
            if (slot >= 0) {
                starts[slot][count] = from;
                ends[slot][count] = to;
            }
            field++;
            if (bytes[at++] != delimiter) {
                break;
            }
        }
        if (field != slots.length || malformed) {
            odd.put(count, malformed ? -1 : at - end == 1 ? 0 : field);
        }
        lines[count] = lineCount;
        lineCount += breaks;
        end = bytes[at - 1] == '\r' && at < length && bytes[at] == '\n' ? at + 1 : at;
        return true;
    }

    private void grow() {
        int capacity = (int) (count * 1.1 * length / end) + 16;
        lines = Arrays.copyOf(lines, capacity);
        for (int slot = 0; slot < starts.length; slot++) {
            starts[slot] = Arrays.copyOf(starts[slot], capacity);
            ends[slot] = Arrays.copyOf(ends[slot], capacity);
        }
    }

    /** The fields by slot; an empty one is NULL unless quoted. It changes the bytes, so call it once the scan is sure. */
    TextVector[] fields() {
        for (int[] cell : doubledQuotes) {
            if (cell[1] < count) {
                int to = starts[cell[0]][cell[1]];
                for (int at = to; at < ends[cell[0]][cell[1]]; at += bytes[to - 1] == quote ? 2 : 1) {
                    bytes[to++] = bytes[at];
                }
                ends[cell[0]][cell[1]] = to;
            }
        }
        TextVector[] fields = new TextVector[starts.length];
        for (int slot = 0; slot < fields.length; slot++) {
            int[] from = starts[slot];
            int[] to = ends[slot];
            fields[slot] = new TextVector(Type.STRING, bytes, from, to);
            for (int row = 0; row < count; row++) {
                if (from[row] == to[row] && (from[row] == 0 || bytes[from[row] - 1] != quote)) {
                    fields[slot].setNull(row);
                }
            }
        }
        return fields;
    }
}
