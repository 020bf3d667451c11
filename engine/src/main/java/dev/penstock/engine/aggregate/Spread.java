package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.Vector;
import dev.penstock.expression.Type;
import dev.penstock.expression.function.GroupFunction;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;

/** VARIANCE and STDDEV, from the exact sums of the values and of their squares, so nothing cancels out. */
final class Spread extends Accumulator {
    private final Sum sum;
    private final Sum squares;

    Spread(Type values, Words words) {
        super(words, 0);
        sum = Sum.of(values, words);
        squares = Sum.of(values, words);
    }

    @Override
    public boolean subtracts() {
        return true;
    }

    @Override
    public void add(int group, Vector values, int row, long number, int sign) {
        sum.add(group, values, row, number, sign);
        squares.addSquare(group, values, row, sign);
    }

    @Override
    public void result(GroupFunction function, int group, Vector out, int row) {
        long count = sum.count(group);
        if (count <= 0) {
            out.setNull(row);
            return;
        }
        BigDecimal spread = squares.exact(group)
                .multiply(BigDecimal.valueOf(count))
                .subtract(sum.exact(group).pow(2));
        Numbers.put(count == 1 ? BigDecimal.ZERO : spread.max(BigDecimal.ZERO), out, row);
        DoubleVector doubles = (DoubleVector) out;
        double variance = doubles.get(row) / ((double) count * Math.max(1, count - 1));
        doubles.set(row, function == GroupFunction.STDDEV ? Math.sqrt(variance) : variance);
    }

    @Override
    List<Type> columnTypes() {
        return Stream.concat(sum.columnTypes().stream(), squares.columnTypes().stream())
                .toList();
    }

    @Override
    void save(int[] groups, List<Vector> columns) {
        sum.save(groups, columns);
        squares.save(groups, columns);
    }

    @Override
    void merge(States states, int column) {
        sum.merge(states, column);
        squares.merge(states, column + sum.columnTypes().size());
    }

    @Override
    long retainedBytes() {
        return sum.retainedBytes() + squares.retainedBytes();
    }
}
