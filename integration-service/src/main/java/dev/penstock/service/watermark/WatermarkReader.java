package dev.penstock.service.watermark;

import dev.penstock.connectors.database.DatabaseAccess;
import dev.penstock.connectors.database.Transaction;
import dev.penstock.connectors.jdbc.SqlDialect;
import dev.penstock.connectors.jdbc.SqlParameters;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.Field;
import dev.penstock.engine.batch.RowType;
import dev.penstock.engine.batch.Vector;
import dev.penstock.engine.flow.Count;
import dev.penstock.engine.flow.Output;
import dev.penstock.engine.flow.RowSource;
import dev.penstock.engine.plan.Job;
import dev.penstock.engine.plan.ReadRequest;
import dev.penstock.engine.plan.SavedValues;
import dev.penstock.expression.Kind;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import dev.penstock.expression.error.Suggestion;
import dev.penstock.model.Column;
import dev.penstock.model.Connection;
import dev.penstock.model.Dataset;
import dev.penstock.model.Names;
import dev.penstock.model.Records;
import dev.penstock.model.Session;
import dev.penstock.model.Watermark;
import dev.penstock.model.text.Json;
import dev.penstock.service.run.TaskContext;
import dev.penstock.service.state.SavedStore;
import dev.penstock.service.state.ServiceHome;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the rows of a table that no committed run has read, and marks for delete the keys that have left it. */
public final class WatermarkReader implements RowSource {
    private static final int MOST_SEEN = 1_000_000;

    private final ReadRequest request;
    private final Watermark watermark;
    private final DatabaseAccess databases;
    private final Connection connection;
    private final TaskContext task;
    private final Path keyFolder;
    private final String step;
    private final String markOwner;

    /** The mapping's columns, then the key, then the watermark's own. */
    private final List<ReadRequest.Wanted> columns;

    private final int[] wanted;
    private final int[] key;
    private final int[] identity;
    private volatile @Nullable RowSource source;
    private @Nullable Reading reading;

    /**
     * @param written the session before its parameters were filled in
     * @param folder the session's own, for what is too large to be a saved value
     */
    public WatermarkReader(
            ReadRequest request,
            Session written,
            Watermark watermark,
            DatabaseAccess databases,
            Connection connection,
            TaskContext task,
            Path folder) {
        this.request = request;
        this.watermark = watermark;
        this.databases = databases;
        this.connection = connection;
        this.task = task;
        step = request.tables().getFirst().step();
        markOwner = step + Partition.label(request, written, connection, task);
        keyFolder = folder.resolve("keys").resolve(ServiceHome.fileName(markOwner));
        ReadRequest.Query query = request.query();
        if (request.tables().size() > 1
                || query.override() != null
                || query.distinct()
                || watermark.key().isEmpty()) {
            throw Failure.user("The watermark of step " + step
                    + " needs a key, and one table with no query and no distinct; a view can stand for a join");
        }
        columns = Stream.concat(
                        request.columns().stream(),
                        Stream.concat(watermark.key().stream(), Stream.of(watermark.column()))
                                .map(this::column))
                .toList();
        wanted = IntStream.range(0, request.columns().size()).toArray();
        key = IntStream.range(wanted.length, columns.size() - 1).toArray();
        identity = IntStream.range(wanted.length, columns.size()).toArray();
        if (watermark.window() != null) {
            new Marks(columns.getLast().field().type()).window(watermark.window());
        }
    }

    private ReadRequest.Wanted column(String name) {
        ReadRequest.Table table = request.tables().getFirst();
        Map<String, Column> declared = Names.index(table.definition().columns(), Column::name);
        Column column = declared.get(name);
        if (column == null) {
            throw Failure.user("The watermark of step " + step + " names no column " + name
                    + Suggestion.among(name, declared.keySet()));
        }
        Type type = column.type();
        // All the digits that the table has, whatever the definition declares.
        return new ReadRequest.Wanted(
                new Field(column.name(), type.kind() == Kind.DATE ? Type.DATETIME : Type.of(type.kind())),
                table,
                column);
    }

    private String markName() {
        return markOwner + "." + watermark.column();
    }

    private String positionName() {
        return markOwner + SavedStore.INTERNAL;
    }

    @Override
    public void open() {
        Job job = request.context().job();
        Dataset definition = request.tables().getFirst().definition();
        String table = Stream.of(job.session().binding(step).table(), definition.table(), definition.name())
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow();
        Transaction transaction = databases.transaction(connection);
        Horizon horizon = transaction
                .database()
                .call(
                        "Cannot read the watermark of step " + step,
                        client -> Horizon.of(
                                client,
                                request,
                                SqlParameters.of(job, client.dialect()).fillName(table),
                                watermark.column(),
                                task.cancellation()));
        Reading started = new Reading(horizon, job.saved());
        reading = started;
        if (watermark.deletes()) {
            started.findKeys();
        }
        String restriction = started.restriction(transaction.database().dialect());
        String filter = request.query().filter();
        ReadRequest.Query query = restriction == null
                ? request.query()
                : Records.with(
                        request.query(),
                        "filter",
                        filter == null || filter.isBlank()
                                ? restriction
                                : "(" + restriction + ") AND (" + filter + "\n)");
        opened(columns, query);
    }

    private RowSource opened(List<ReadRequest.Wanted> read, ReadRequest.Query query) {
        RowSource reader = databases.reader(
                new ReadRequest(request.context(), request.tables(), read, query, request.linkedPorts()), connection);
        source = reader;
        reader.open();
        return reader;
    }

    /** One run's way from the saved position to the next. */
    private final class Reading {
        private final Horizon horizon;
        private final Marks marks;
        private final Position from;
        private final Position to;
        private final boolean rewound;
        private final Map<Long, Long> seenBefore;
        private final Map<Long, Long> seen = new ConcurrentHashMap<>();
        private final List<String> covered = request.columns().stream()
                .map(each -> each.field().name() + " " + each.field().type())
                .toList();
        private final AtomicReference<@Nullable BigDecimal> highest = new AtomicReference<>();
        private @Nullable LoadedKeys keys;
        private boolean exhausted;

        Reading(Horizon horizon, SavedValues saved) {
            this.horizon = horizon;
            marks = horizon.marks();
            String stored = saved.get(positionName());
            String text = saved.get(markName());
            Position last = stored == null ? Position.START : Json.MAPPER.readValue(stored, Position.class);
            BigDecimal mark = text == null ? null : marks.parse(markName(), text);
            BigDecimal lastMark = last.mark();
            rewound = mark == null ? lastMark != null : lastMark == null || mark.compareTo(lastMark) != 0;
            from = rewound
                    ? new Position(null, mark, null, Set.of(), List.of(), "", null, mark == null ? null : last.keys())
                    : last;
            seenBefore = from.seenRows();
            String window = watermark.window() != null
                    ? watermark.window()
                    : horizon.open().complete() ? null : marks.defaultWindow();
            BigDecimal behind = window == null ? BigDecimal.ZERO : marks.window(window);
            to = from.advance(
                    horizon.top(),
                    horizon.open().writers(),
                    behind.max(marks.age(horizon.open().oldest())));
            task.log()
                    .info("Watermark " + markName()
                            + (text == null
                                    ? " has no value, so all rows are read"
                                    : " starts at " + text + (rewound ? ", set by a rewind" : ", from the last run"))
                            + (horizon.open().complete()
                                    ? ""
                                    : ". Not every open transaction can be seen, so a row that commits more than "
                                            + window + " behind the mark is missed")
                            + (watermark.deletes() ? "" : ". Deletes go unseen"));
        }

        @Nullable
        String restriction(SqlDialect dialect) {
            BigDecimal floor = from.floor();
            return floor == null
                    ? null
                    : horizon.column() + (rewound ? " > " : " >= ") + marks.literal(floor, dialect) + " OR "
                            + horizon.column() + " IS NULL";
        }

        void findKeys() {
            List<ReadRequest.Wanted> read =
                    IntStream.of(key).mapToObj(columns::get).toList();
            LoadedKeys loaded = new LoadedKeys(
                    keyFolder,
                    from.keys(),
                    from.keys() == null && (from.floor() != null || !seenBefore.isEmpty()),
                    read.stream().map(each -> each.field().type()).toList());
            keys = loaded;
            try (RowSource reader = opened(
                    read,
                    Records.with(
                            ReadRequest.Query.ALL, "filter", request.query().filter()))) {
                Output out = new Intercepted(Quiet.OUTPUT, loaded::present);
                for (Chunk chunk = reader.next(); chunk != null; chunk = reader.next()) {
                    task.cancellation().requireRunning();
                    chunk.read(out);
                }
            }
            loaded.allPresent();
        }

        @Nullable
        Chunk next(RowSource rows) {
            Batch deleted = keys == null ? null : keys.nextDeleted();
            if (deleted != null) {
                return out -> {
                    out.count(Count.IN, deleted.size());
                    out.emit(deletes(deleted));
                };
            }
            Chunk chunk = rows.next();
            exhausted = chunk == null;
            return chunk == null ? null : out -> chunk.read(new Intercepted(out, batch -> pass(batch, out)));
        }

        /** Rows with nothing but their key. */
        private Batch deletes(Batch gone) {
            Vector[] values = new Vector[wanted.length];
            for (int column : wanted) {
                ReadRequest.Wanted port = columns.get(column);
                int part = IntStream.range(0, key.length)
                        .filter(i -> Objects.equals(columns.get(key[i]).column(), port.column()))
                        .findFirst()
                        .orElse(-1);
                if (part >= 0
                        && gone.column(part).getClass()
                                != Vector.of(port.field().type(), 0).getClass()) {
                    throw Failure.user("To pass deletes on, port "
                            + port.field().name() + " of step " + step + " must have the type of its column");
                }
                values[column] = part >= 0
                        ? gone.column(part)
                        : Vector.nulls(port.field().type(), gone.size());
            }
            byte[] types = new byte[gone.size()];
            Arrays.fill(types, RowType.DELETE);
            return new Batch(values, gone.size(), new long[gone.size()], types);
        }

        private void pass(Batch batch, Output out) {
            Fingerprint fingerprint = new Fingerprint();
            Vector column = batch.column(columns.size() - 1);
            boolean sameColumns = covered.equals(from.columns());
            BigDecimal floor = to.floor();
            BigDecimal lastSeen = from.highest();
            Batch fresh = batch.keep(row -> {
                BigDecimal value = marks.of(column.constant(row));
                boolean remembered = value == null || floor == null || value.compareTo(floor) >= 0;
                if (!remembered
                        && (lastSeen == null || Objects.requireNonNull(value).compareTo(lastSeen) > 0)) {
                    return true;
                }
                long name = fingerprint.of(batch, row, identity);
                long values = fingerprint.of(batch, row, wanted);
                if (remembered) {
                    remember(name, values, value);
                }
                Long before = seenBefore.get(name);
                return before == null || (sameColumns && before != values);
            });
            // A repeat was read by an earlier run, and is no row of this one.
            out.count(Count.IN, fresh.size() - batch.size());
            if (keys != null) {
                keys.loaded(fresh.project(key));
            }
            out.emit(fresh.project(wanted));
        }

        private void remember(long name, long values, @Nullable BigDecimal value) {
            highest.accumulateAndGet(value, Position::higher);
            if (seen.put(name, values) != null) {
                throw Failure.data("The watermark of step " + step + " found two rows with the same "
                        + String.join(", ", watermark.key()) + " and " + watermark.column()
                        + "; its key must tell rows apart");
            }
            if (seen.size() > MOST_SEEN) {
                throw Failure.data(
                        "The watermark of step " + step + " would have to remember more than " + MOST_SEEN
                                + " rows that tie with the mark, have none, or lie within its window or behind"
                                + " an open transaction. Use a finer column or a shorter window, or run when that transaction has ended");
            }
        }

        void close(SavedValues saved) {
            try (LoadedKeys loaded = keys) {
                BigDecimal mark = to.mark() != null ? to.mark() : from.floor();
                if (exhausted) {
                    saved.put(
                            positionName(),
                            Json.MAPPER.writeValueAsString(Records.with(to, "mark", mark)
                                    .with(covered, seen, highest.get(), loaded == null ? null : loaded.finish())));
                    Stream.ofNullable(mark).forEach(value -> saved.put(markName(), marks.text(value)));
                }
            }
        }
    }

    @Override
    public @Nullable Chunk next() {
        return Objects.requireNonNull(reading).next(Objects.requireNonNull(source));
    }

    @Override
    public void cancel() {
        databases.transaction(connection).database().cancel();
    }

    @Override
    public void close() {
        Reading ended = reading;
        reading = null;
        RowSource rows = source;
        try (rows) {
            if (ended != null) {
                ended.close(request.context().job().saved());
            }
        }
    }
}
