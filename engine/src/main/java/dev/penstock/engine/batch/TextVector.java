package dev.penstock.engine.batch;

import dev.penstock.expression.Type;
import dev.penstock.expression.value.Text;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Text or binary values as ranges of one array. Selecting rows moves no bytes, and a reader's buffer can be the array. */
public final class TextVector extends Vector {
    private static final int SPARE_BYTES = 64;

    private final Text data;
    private int[] starts;
    private int[] ends;

    public TextVector(Type type, int capacity) {
        super(type, capacity);
        data = new Text().clear();
        starts = new int[capacity];
        ends = new int[capacity];
    }

    /** A view of bytes that nobody will change. */
    public TextVector(Type type, byte[] bytes, int[] starts, int[] ends) {
        super(type, starts.length);
        data = new Text().view(bytes, 0, bytes.length);
        this.starts = starts;
        this.ends = ends;
    }

    public byte[] bytes() {
        return data.bytes;
    }

    public int start(int row) {
        return starts[row];
    }

    public int end(int row) {
        return ends[row];
    }

    public Text get(int row, Text out) {
        return out.view(data.bytes, starts[row], ends[row]);
    }

    public void set(int row, Text value) {
        set(row, value.bytes, value.start, value.end);
    }

    /** With a little to spare, so that a default for a missing row seldom makes it grow. */
    void reserveBytes(long bytes) {
        data.reserve(bytes + SPARE_BYTES);
    }

    /** Copies the bytes in. */
    public void set(int row, byte[] source, int from, int to) {
        if (data.end == 0 && data.bytes.length < SPARE_BYTES) {
            data.reserve(Math.min(1 << 20, (to - from + 4L) * capacity()));
        }
        starts[row] = data.end;
        ends[row] = data.append(source, from, to).end;
    }

    /** Makes a value a part of itself, or of the array. */
    public void setRange(int row, int from, int to) {
        starts[row] = from;
        ends[row] = to;
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        ends = Arrays.copyOf(ends, rows);
    }

    @Override
    Vector selectValues(int[] rows, int count) {
        return new TextVector(type(), data.bytes, Packed.select(starts, rows, count), Packed.select(ends, rows, count));
    }

    @Override
    void copyValue(int row, Vector from, int fromRow) {
        TextVector source = (TextVector) from;
        set(row, source.data.bytes, source.starts[fromRow], source.ends[fromRow]);
    }

    @Override
    void copyValues(int row, Vector from, int fromRow, int count) {
        TextVector source = (TextVector) from;
        for (int i = 0; i < count; i++) {
            set(row + i, source.data.bytes, source.starts[fromRow + i], source.ends[fromRow + i]);
        }
    }

    @Override
    Object boxed(int row) {
        return new Text().set(get(row, new Text()));
    }

    @Override
    void setBoxed(int row, Object value) {
        set(row, (Text) value);
    }

    @Override
    long retainedValueBytes() {
        return 8L * starts.length + data.bytes.length;
    }

    @Override
    long encodedValueBytes(int count) {
        return 4L * count + textBytes(count);
    }

    /** Of the first so many values. */
    long textBytes(int count) {
        long total = 0;
        for (int row = 0; row < count; row++) {
            total += ends[row] - starts[row];
        }
        return total;
    }

    @Override
    void encodeValues(ByteBuffer out, int count) {
        for (int row = 0; row < count; row++) {
            out.putInt(ends[row] - starts[row]).put(data.bytes, starts[row], ends[row] - starts[row]);
        }
    }

    @Override
    void decodeValues(ByteBuffer in, int count) {
        data.view(in.array(), 0, in.array().length);
        for (int row = 0; row < count; row++) {
            int length = in.getInt();
            starts[row] = in.position();
            ends[row] = in.position(starts[row] + length).position();
        }
    }
}
