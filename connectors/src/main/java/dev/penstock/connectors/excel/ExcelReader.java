package dev.penstock.connectors.excel;

import dev.penstock.connectors.format.Cells;
import dev.penstock.connectors.format.FormatReader;
import dev.penstock.connectors.format.Headings;
import dev.penstock.connectors.format.InputFile;
import dev.penstock.connectors.format.Reading;
import dev.penstock.connectors.format.RecordReader;
import dev.penstock.connectors.format.Sample;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.RowError;
import dev.penstock.model.Column;
import dev.penstock.model.file.Excel;
import dev.penstock.model.file.Header;
import dev.penstock.model.file.Totals;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.dhatim.fastexcel.reader.Row;
import org.jspecify.annotations.Nullable;

/** Reads the rows of one sheet. A formula gives the result that was saved with it. */
public final class ExcelReader extends RecordReader {
    private final Book book;
    private final Start start;
    private final Deque<Row> top;
    /** By field: the column that wants it, if one does. */
    private final @Nullable Column[] wanted;

    private int titleRows;

    private record Start(Book.Page page, Headings headings, List<Row> top, int titleRows) {}

    private ExcelReader(Reading reading, Book book, Start start) {
        super(reading, start.headings(), "row");
        this.book = book;
        this.start = start;
        top = new ArrayDeque<>(start.top());
        titleRows = start.titleRows();
        wanted = new Column[start.headings().width()];
        start.headings().others().forEach((heading, field) -> wanted[field] = Column.of(heading, Type.STRING));
        reading.wanted(Column.Holds.FIELD)
                .forEach(column -> wanted[start.headings().fieldOf(column)] = column);
    }

    public static FormatReader open(Reading reading, Excel format) throws IOException {
        Book book = new Book(
                reading.file(),
                Math.max(
                        32 << 20,
                        reading.request().context().resources().memory().limitBytes()));
        try {
            return new ExcelReader(reading, book, start(book, reading, format));
        } catch (IOException | RuntimeException wrong) {
            book.close();
            throw wrong;
        }
    }

    /** Of several sheets, only one may have the columns. */
    private static Start start(Book book, Reading reading, Excel format) throws IOException {
        List<Start> starts = new ArrayList<>();
        List<List<String>> tried = new ArrayList<>();
        for (Book.Page page : book.pages(format.sheet(), format.skipLines() + Headings.MAX_TITLE_ROWS + 1)) {
            List<Row> rows = page.top().stream()
                    .filter(row -> format.skipLines() == 0 || row.getRowNum() > format.skipLines())
                    .toList();
            List<List<String>> texts = rows.stream().map(book::texts).toList();
            Headings.Found found = format.header() == Header.NAMES
                    ? Headings.find(texts, reading)
                    : new Headings.Found(Headings.byPosition(reading.fields()), 0);
            if (found != null) {
                int above = Math.min(rows.size(), found.titleRows() + (format.header() == Header.NONE ? 0 : 1));
                starts.add(new Start(page, found.headings(), rows.subList(above, rows.size()), found.titleRows()));
            }
            tried.addAll(texts);
        }
        if (starts.size() > 1) {
            throw Failure.data(reading.name() + " has the sheets "
                    + starts.stream().map(each -> each.page().name()).collect(Collectors.joining(", "))
                    + ". Set the format's sheet to one");
        }
        return starts.stream().findFirst().orElseThrow(() -> Headings.notFound(tried, reading));
    }

    /** The first rows of the first sheet that holds anything, for a suggested definition. */
    public static Sample sample(InputFile file, int most) throws IOException {
        try (Book book = new Book(file, Runtime.getRuntime().maxMemory() / 4)) {
            List<Book.Page> pages = book.pages(null, most);
            List<List<String>> rows = new ArrayList<>();
            for (Row row : pages.getFirst().top()) {
                while (rows.size() + 1 < Math.min(row.getRowNum(), most)) {
                    rows.add(List.of());
                }
                rows.add(book.texts(row));
            }
            return new Sample(
                    new Excel(pages.size() > 1 ? pages.getFirst().name() : null, Header.NAMES, 0, null, Totals.REFUSE),
                    rows,
                    Map.of());
        }
    }

    @Override
    protected boolean read(Cells cells) {
        if (titleRows > 0) {
            cells.skip();
            titleRows--;
            return true;
        }
        Row row;
        try {
            row = !top.isEmpty()
                    ? top.remove()
                    : start.page().rest().hasNext() ? start.page().rest().next() : null;
        } catch (RuntimeException wrong) {
            throw book.failure(wrong);
        }
        if (row == null) {
            return false;
        }
        RowError extra = Book.isBlankFrom(row, wanted.length)
                ? null
                : reading.misshapen("a cell lies right of the " + wanted.length + " columns");
        if (extra != null) {
            cells.fault("", extra);
        } else if (Book.isBlank(row)) {
            cells.skip();
            return true;
        }
        for (int field = 0; field < Math.min(wanted.length, row.getCellCount()); field++) {
            Column column = wanted[field];
            try {
                cells.set(
                        field,
                        column == null
                                ? unread(row, field)
                                : book.cells.of(
                                        row.getCell(field), column.type().kind()));
            } catch (RowError error) {
                cells.fault(Objects.requireNonNull(column).name(), error);
            }
        }
        cells.endRow(row.getRowNum());
        return true;
    }

    /** A cell that no port reads still shows whether its row is one of totals. */
    private static @Nullable String unread(Row row, int field) {
        return row.getCell(field) == null
                ? null
                : Objects.toString(row.getCell(field).getValue(), null);
    }

    @Override
    public void close() throws IOException {
        book.close();
    }
}
