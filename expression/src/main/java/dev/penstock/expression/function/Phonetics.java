package dev.penstock.expression.function;

import dev.penstock.expression.function.Scalar.Scratch;
import dev.penstock.expression.value.Text;
import org.jspecify.annotations.Nullable;

/** Codes for how English words sound. Only the letters A to Z count. */
public final class Phonetics {
    /** For A to Z. A vowel is 0; H and W, which do not part equal codes, are a dash. */
    private static final String SOUNDEX_CODES = "0123012-02245501262301-202";

    private Phonetics() {}

    private static Text letters(Text out, Text text) {
        out.clear();
        for (int at = text.start; at < text.end; at++) {
            int upper = text.bytes[at] & ~0x20;
            if (upper >= 'A' && upper <= 'Z') {
                out.appendByte(upper);
            }
        }
        return out;
    }

    @Scalar(
            name = "SOUNDEX",
            doc = "The first letter and three digits for the sound of the rest. NULL without letters.",
            examples = {"SOUNDEX('Robert') => R163", "SOUNDEX('2024') => NULL"})
    public static @Nullable Text soundex(@Scratch Text out, @Scratch Text word, Text text) {
        if (letters(word, text).size() == 0) {
            return null;
        }
        out.clear().appendByte(word.bytes[0]);
        char last = SOUNDEX_CODES.charAt(word.bytes[0] - 'A');
        for (int at = 1; at < word.end && out.size() < 4; at++) {
            char code = SOUNDEX_CODES.charAt(word.bytes[at] - 'A');
            if (code != last && code > '0') {
                out.appendByte(code);
            }
            last = code == '-' ? last : code;
        }
        while (out.size() < 4) {
            out.appendByte('0');
        }
        return out;
    }

    @Scalar(
            name = "METAPHONE",
            doc = "The consonant sounds of the text, at most `length` of them. NULL without letters.",
            examples = {"METAPHONE('Badge') => BJ", "METAPHONE('Knight') => NFT", "METAPHONE('Acorn', 2) => AK"})
    public static @Nullable Text metaphone(@Scratch Text out, @Scratch Text word, Text text, long length) {
        Text code = metaphone(out, word, text);
        out.end = (int) Math.clamp(length, 0L, out.end);
        return code;
    }

    @Scalar(name = "METAPHONE")
    public static @Nullable Text metaphone(@Scratch Text out, @Scratch Text word, Text text) {
        letters(word, text);
        out.clear();
        for (int at = 0; at < word.end; at++) {
            if (at == 0 || word.bytes[at] != word.bytes[at - 1] || word.bytes[at] == 'C') {
                String sound = sound(word, at);
                for (int i = 0; i < sound.length(); i++) {
                    out.appendByte(sound.charAt(i) == '=' ? word.bytes[at] : sound.charAt(i));
                }
            }
        }
        return word.size() == 0 ? null : out;
    }

    private static boolean is(Text word, int at, String letters) {
        return at >= 0 && at < word.end && letters.indexOf(word.bytes[at]) >= 0;
    }

    /** An equals sign stands for the letter itself. */
    private static String sound(Text word, int at) {
        boolean beforeH = is(word, at + 1, "H");
        boolean soft = is(word, at + 1, "IEY");
        boolean beforeVowel = is(word, at + 1, "AEIOU");
        boolean beforeIaOrIo = is(word, at + 1, "I") && is(word, at + 2, "AO");
        boolean silentStart = at == 0 && is(word, 1, "N");
        return switch (word.bytes[at]) {
            case 'A', 'E', 'I', 'O', 'U' -> at == 0 ? "=" : "";
            case 'B' -> is(word, at - 1, "M") ? "" : "B";
            case 'C' ->
                beforeH || (is(word, at + 1, "I") && is(word, at + 2, "A"))
                        ? "X"
                        : !soft ? "K" : is(word, at - 1, "S") ? "" : "S";
            case 'D' -> is(word, at + 1, "G") && is(word, at + 2, "IEY") ? "J" : "T";
            case 'G' -> silentStart || (soft && is(word, at - 1, "D")) ? "" : beforeH ? "F" : soft ? "J" : "K";
            case 'H' -> is(word, at - 1, "CGPSTW") || !beforeVowel ? "" : "H";
            case 'K' -> silentStart || is(word, at - 1, "C") ? "" : "K";
            case 'P' -> silentStart ? "" : beforeH ? "F" : "P";
            case 'Q' -> "K";
            case 'S' -> beforeH || beforeIaOrIo ? "X" : "S";
            case 'T' -> beforeIaOrIo ? "X" : beforeH ? "0" : is(word, at + 1, "C") && is(word, at + 2, "H") ? "" : "T";
            case 'V' -> "F";
            case 'W' -> beforeVowel || (at == 0 && beforeH) ? "W" : "";
            case 'X' -> at == 0 ? "S" : "KS";
            case 'Y' -> beforeVowel ? "Y" : "";
            case 'Z' -> "S";
            default -> "=";
        };
    }
}
