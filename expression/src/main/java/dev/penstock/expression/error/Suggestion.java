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
        double least = Math.max(1, typed.length() / 3) + 1;
        for (String name : names) {
            if (Math.abs(name.length() - typed.length()) < least) {
                // People seldom mistype the first letter.
                double distance = distance(typed.toUpperCase(Locale.ROOT), name.toUpperCase(Locale.ROOT))
                        + (typed.regionMatches(true, 0, name, 0, 1) ? 0 : 0.5);
                if (distance < least) {
                    least = distance;
                    best = name;
                }
            }
        }
        return best == null ? "" : "; did you mean " + best + "?";
    }

    /** Counts letters added, dropped, replaced, and swapped with their neighbour. */
    private static int distance(String a, String b) {
        int[] older = new int[b.length() + 1];
        int[] before = new int[b.length() + 1];
        int[] costs = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int[] spare = older;
            older = before;
            before = costs;
            costs = spare;
            costs[0] = i;
            for (int j = 1; j <= b.length(); j++) {
                int replaced = before[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                costs[j] = Math.min(replaced, Math.min(before[j], costs[j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    costs[j] = Math.min(costs[j], older[j - 2] + 1);
                }
            }
        }
        return costs[b.length()];
    }
}
