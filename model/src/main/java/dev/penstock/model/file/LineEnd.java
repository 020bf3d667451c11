package dev.penstock.model.file;

/** What is written after each row. Any of them is read. */
public enum LineEnd {
    LF("\n"),
    CRLF("\r\n"),
    CR("\r");

    private final String text;

    LineEnd(String text) {
        this.text = text;
    }

    public String text() {
        return text;
    }
}
