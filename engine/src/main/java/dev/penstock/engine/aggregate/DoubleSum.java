package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.DoubleVector;
import dev.penstock.engine.batch.Vector;
import java.math.BigDecimal;

/**
 * Adds doubles with no error, so that the one rounding at the end gives the same whatever their order. What an addition
 * rounds away is itself a double, which the next of a group's three parts takes. The fourth word is the count.
 */
final class DoubleSum extends Sum {
    private static final int PARTS = 3;

    DoubleSum(Words words) {
        super(words, PARTS + 1);
    }

    @Override
    long count(int group) {
        return words.array[at(group) + PARTS];
    }

    private double part(int group, int index) {
        return Double.longBitsToDouble(words.array[at(group) + index]);
    }

    @Override
    public void add(int group, Vector values, int row, long number, int sign) {
        words.array[at(group) + PARTS] += sign;
        addExactly(group, sign * ((DoubleVector) values).get(row));
    }

    @Override
    void addSquare(int group, Vector values, int row, int sign) {
        double value = ((DoubleVector) values).get(row);
        double square = value * value;
        if (value == 0 || (square > 1e-250 && square < 1e250)) {
            addExactly(group, sign * square);
            addExactly(group, sign * Math.fma(value, value, -square));
        } else {
            addRest(group, Numbers.exact(value).pow(2).multiply(BigDecimal.valueOf(sign)));
        }
    }

    private void addExactly(int group, double value) {
        double term = value;
        for (int index = 0; index < PARTS && term != 0; index++) {
            double part = part(group, index);
            double sum = part + term;
            double taken = sum - part;
            double lost = (part - (sum - taken)) + (term - taken);
            if (!Double.isFinite(lost)) {
                break;
            }
            words.array[at(group) + index] = Double.doubleToRawLongBits(sum);
            term = lost;
        }
        if (term != 0) {
            addRest(group, Numbers.exact(term));
        }
    }

    @Override
    void mergeWords(int group, long[] saved, int at) {
        for (int index = 0; index < PARTS; index++) {
            addExactly(group, Double.longBitsToDouble(saved[at + index]));
        }
        words.array[at(group) + PARTS] += saved[at + PARTS];
    }

    @Override
    BigDecimal wordsValue(int group) {
        return new BigDecimal(part(group, 0))
                .add(new BigDecimal(part(group, 1)))
                .add(new BigDecimal(part(group, 2)));
    }

    @Override
    boolean putWords(int group, Vector out, int row) {
        double total = part(group, 0) + part(group, 1);
        ((DoubleVector) out).set(row, total);
        return part(group, 2) == 0 && Double.isFinite(total);
    }
}
