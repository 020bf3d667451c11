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
        int early = (month - 3) >>> 31;
        int years = year - early;
        int century = (int) (years * 1_374_389_535L >> 37);
        return years * 365
                + (years >> 2)
                - century
                + (century >> 2)
                + ((979 * (month + 12 * early) - 2919) >> 5)
                + day
                - 719_469;
    }

    /** The reverse of {@link #epochDay}, as the number YYYYMMDD. */
    public static int civil(long epochDay) {
        // Each product and shift is a division, of a number that the JIT cannot know to be positive.
        long quarters = 4 * (epochDay + 719_468) + 3;
        long century = quarters * 963_315_389 >> 47;
        long inCentury = (quarters - century * 146_097) | 3;
        long years = inCentury * 2_939_745 >> 32;
        long monthAndDay = ((inCentury - years * 1461) >> 2) * 2141 + 197_913;
        long month = monthAndDay >> 16;
        long nextYear = (12 - month) >>> 63;
        return (int) ((century * 100 + years + nextYear) * 10_000
                + (month - 12 * nextYear) * 100
                + ((monthAndDay & 0xFFFF) * 31_345 >> 26)
                + 1);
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
