package dev.penstock.expression.value;

import dev.penstock.expression.error.RowError;
import java.time.LocalDateTime;
import java.time.Year;
import java.time.ZoneOffset;

/** A reusable holder of a date and time with no zone, in the years 1 to 9999 of the proleptic Gregorian calendar. */
public final class DateTime implements Comparable<DateTime> {
    public static final long SECOND = 1_000_000;
    public static final long DAY = 86_400 * SECOND;
    public static final long MIN = epochDay(1, 1, 1) * DAY;
    public static final long MAX = epochDay(10_000, 1, 1) * DAY - 1;

    /** Microseconds since 1970-01-01. */
    public long micros;
    /** 0 to 999, after the microseconds. */
    public int nanos;

    public DateTime set(long newMicros, int newNanos) {
        micros = newMicros;
        nanos = newNanos;
        return this;
    }

    public DateTime set(DateTime other) {
        return set(other.micros, other.nanos);
    }

    public DateTime set(LocalDateTime value) {
        if (value.getYear() < 1 || value.getYear() > 9999) {
            throw new RowError("INVALID_DATE", "The date is outside the years 1 to 9999", value);
        }
        return set(value.toEpochSecond(ZoneOffset.UTC) * SECOND + value.getNano() / 1000, value.getNano() % 1000);
    }

    /** False, with nothing changed, if there is no such date or time. */
    public boolean trySet(long year, long month, long day, long hour, long minute, long second, long nano) {
        if (((year - 1) | (month - 1) | (day - 1) | hour | minute | second | nano) < 0
                || year > 9999
                || month > 12
                || hour > 23
                || minute > 59
                || second > 59
                || nano > 999_999_999
                || (day > 28 && day > daysInMonth((int) year, (int) month))) {
            return false;
        }
        long seconds = epochDay((int) year, (int) month, (int) day) * 86_400L + hour * 3600 + minute * 60 + second;
        set(seconds * SECOND + nano / 1000, (int) nano % 1000);
        return true;
    }

    public int nanoOfSecond() {
        return (int) Math.floorMod(micros, SECOND) * 1000 + nanos;
    }

    public LocalDateTime toLocalDateTime() {

        return LocalDateTime.ofEpochSecond(Math.floorDiv(micros, SECOND), nanoOfSecond(), ZoneOffset.UTC);
    }

    public long day() {
        return Math.floorDiv(micros, DAY);
    }

    public long microOfDay() {
        return Math.floorMod(micros, DAY);
    }

    /** Days since 1970-01-01. Years are counted from March, which puts the leap day last. */
    public static int epochDay(int year, int month, int day) {
        int years = month <= 2 ? year - 1 : year;
        int months = month <= 2 ? month + 9 : month - 3;
        return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 + day - 719_469;
    }

    /** The reverse of {@link #epochDay}, as the number YYYYMMDD. */
    public static int civil(long epochDay) {
        int quarters = 4 * (int) (epochDay + 719_468) + 3;
        int inCentury = quarters % 146_097 | 3;
        int dayOfYear = inCentury % 1461 / 4;
        int months = (5 * dayOfYear + 2) / 153;
        int year = quarters / 146_097 * 100 + inCentury / 1461 + (months >= 10 ? 1 : 0);
        return year * 10_000 + (months >= 10 ? months - 9 : months + 3) * 100 + dayOfYear - (153 * months + 2) / 5 + 1;
    }

    public static int daysInMonth(int year, int month) {
        return month == 2 ? (Year.isLeap(year) ? 29 : 28) : 30 + ((month + month / 8) & 1);
    }

    @Override
    public int compareTo(DateTime other) {
        return micros == other.micros ? Integer.compare(nanos, other.nanos) : Long.compare(micros, other.micros);
    }

    @Override
    public String toString() {
        return DateFormat.of(DateFormat.ISO).format(this, new Text().clear()).toString();
    }
}
