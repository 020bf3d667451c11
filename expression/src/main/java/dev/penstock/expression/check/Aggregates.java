package dev.penstock.expression.check;

/** The help for the aggregates. An Aggregator's scope takes their calls, so one that gets here is out of place. */
final class Aggregates {
    private Aggregates() {}

    private static Term misplaced(Arguments arguments) {
        throw arguments
                .call()
                .mistake(arguments.call().name() + " is an aggregate, which cannot be used here; use an Aggregator");
    }

    @Form(
            signature = "SUM(value [, filter])",
            doc = "The sum of a group. Every aggregate skips NULLs, and rows whose filter is not true.")
    static Term sum(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "AVG(value [, filter])", doc = "The mean of a group.")
    static Term average(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "COUNT(value [, filter])", doc = "The number of values in a group. `COUNT(*)` counts its rows.")
    static Term count(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "MIN(value [, filter])", doc = "The least value of a group.")
    static Term min(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "MAX(value [, filter])", doc = "The greatest value of a group.")
    static Term max(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "FIRST(value [, filter])", doc = "The first value of a group, in row order.")
    static Term first(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "LAST(value [, filter])", doc = "The last value of a group, in row order.")
    static Term last(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "MEDIAN(value [, filter])", doc = "The middle value of a group, or the mean of the middle two.")
    static Term median(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(
            signature = "PERCENTILE(value, percent [, filter])",
            doc = "The value at this percentile of a group, from 0 to 100.")
    static Term percentile(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "STDDEV(value [, filter])", doc = "The sample standard deviation of a group.")
    static Term deviation(Arguments arguments) {
        return misplaced(arguments);
    }

    @Form(signature = "VARIANCE(value [, filter])", doc = "The sample variance of a group.")
    static Term variance(Arguments arguments) {
        return misplaced(arguments);
    }
}
