package dev.penstock.expression.error;

import java.util.Collection;
import java.util.Locale;
import java.util.stream.IntStream;

/** Finds the name that someone probably meant. */
public final class Suggestion {
    private Suggestion() {}

    /** Gives "; did you mean X?", or nothing if no name is near. */
    public static String among(String typed, Collection<String> names) {
        String best = null;
        int least = Math.max(1, typed.length() / 3) + 1;
        for (String name : names) {
            if (Math.abs(name.length() - typed.length()) < least) {
                int distance = distance(typed.toUpperCase(Locale.ROOT), name.toUpperCase(Locale.ROOT));
                if (distance < least) {
                    least = distance;
                    best = name;
                }
            }
        }
        return best == null ? "" : "; did you mean " + best + "?";
    }

    private static int distance(String a, String b) {
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = costs[0];
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[b.length()];
    }
}
