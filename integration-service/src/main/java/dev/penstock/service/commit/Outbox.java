package dev.penstock.service.commit;

import dev.penstock.connectors.jdbc.SqlDialect;
import dev.penstock.connectors.jdbc.SqlParameters;
import dev.penstock.engine.batch.Batch;
import dev.penstock.engine.batch.LongVector;
import dev.penstock.engine.batch.Origins;
import dev.penstock.engine.flow.Worker;
import dev.penstock.engine.plan.Job;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.expression.Type;
import dev.penstock.expression.error.Failure;
import dev.penstock.model.Column;
import dev.penstock.model.Load;
import dev.penstock.model.Records;
import dev.penstock.model.Target;
import dev.penstock.model.text.Json;
import dev.penstock.service.reject.Reject;
import dev.penstock.service.state.JsonFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The rows for one database, on disk until it has committed them. */
record Outbox(Path file) {
    private static final int HEADER_BYTES = 16;

    /**
     * All that it takes to load the rows, whatever becomes of the definitions.
     *
     * @param deferred no writer has seen the rows yet, so none has counted or refused any
     * @param origins what the positions of the rows refer to
     */
    record Manifest(
            String file,
            List<Table> tables,
            List<Origins.Origin> origins,
            Cuts cuts,
            boolean deferred,
            boolean asPowerCenter,
            boolean continueOnSqlError,
            long errorLimit,
            boolean createTargets) {}

    /** @param columns those that the rows have */
    record Table(String step, Target definition, List<Column> columns, Load load) {}

    /** Rows for one table, and whether a transaction, or the chunk that they came in, ends with them. */
    record Part(int table, Batch rows, boolean commits, boolean endsChunk) {}

    private record Entry(int table, long chunk, long offset, int length) {}

    Filler filler() {
        return new Filler(file);
    }

    /** Takes batches from any thread, in any order. */
    static final class Filler {
        private final Path file;
        private final List<Table> tables = new ArrayList<>();
        private @Nullable RandomAccessFile out;

        private Filler(Path file) {
            this.file = file;
        }

        Worker add(WriteRequest request, SqlDialect dialect) {
            Job job = request.context().job();
            String step = request.context().name();
            SqlParameters parameters = SqlParameters.of(job, dialect);
            UnaryOperator<@Nullable String> filled = sql -> sql == null ? null : parameters.fill(sql);
            String table = Stream.of(
                            job.session().binding(step).table(),
                            request.definition().table(),
                            request.definition().name())
                    .filter(Objects::nonNull)
                    .findFirst()
                    .orElseThrow();
            // The rows are already marked as the session decided.
            Load load = Records.with(
                    Records.with(
                            Records.with(
                                    Records.with(
                                            Load.DEFAULT,
                                            "truncate",
                                            request.load().truncate()),
                                    "preSql",
                                    filled.apply(request.load().preSql())),
                            "postSql",
                            filled.apply(request.load().postSql())),
                    "updateOverride",
                    filled.apply(request.load().updateOverride()));
            int number = tables.size();
            tables.add(new Table(
                    step,
                    new Target(
                            step,
                            null,
                            parameters.fillName(table),
                            null,
                            null,
                            request.definition().columns()),
                    request.columns(),
                    load));
            return (batch, output) -> write(number, output.chunk(), encode(batch));
        }

        /** The arrivals go in a last column. They order the rows that a Sorter gave to several targets. */
        private static byte[] encode(Batch rows) {
            long[] arrivals = new long[rows.size()];
            Arrays.setAll(arrivals, rows::arrival);
            return rows.plus(new LongVector(Type.INTEGER, arrivals)).encode();
        }

        private synchronized void write(int table, long chunk, byte[] bytes) {
            try {
                opened().write(ByteBuffer.allocate(HEADER_BYTES)
                        .putInt(table)
                        .putLong(chunk)
                        .putInt(bytes.length)
                        .array());
                opened().write(bytes);
            } catch (IOException cause) {
                throw Failure.external("Cannot stage rows in " + file, cause);
            }
        }

        private RandomAccessFile opened() throws IOException {
            if (out == null) {
                Files.createDirectories(Objects.requireNonNull(file.getParent()));
                out = new RandomAccessFile(file.toFile(), "rw");
            }
            return out;
        }

        synchronized void finish() {
            try {
                opened().getFD().sync();
                JsonFiles.sync(Objects.requireNonNull(file.getParent()));
            } catch (IOException cause) {
                throw Failure.external("Cannot stage rows in " + file, cause);
            }
        }

        Manifest manifest(Job job, Cuts cuts, boolean deferred, boolean createTargets, long errorLimit) {
            return new Manifest(
                    String.valueOf(file.getFileName()),
                    tables,
                    job.resources().origins().all(),
                    cuts,
                    deferred,
                    job.settings().asPowerCenter(),
                    job.session().continueOnSqlError(),
                    errorLimit,
                    createTargets);
        }

        synchronized void close() {
            try {
                if (out != null) {
                    out.close();
                }
            } catch (IOException cause) {
                throw Failure.external("Cannot close " + file, cause);
            }
        }
    }

    /** Gives the rows in the order of their run, cut the same way every time. */
    final class Reader implements AutoCloseable {
        private final Manifest manifest;
        private final RandomAccessFile in;
        private final List<Entry> entries = new ArrayList<>();
        private int next;
        private long sinceCommit;
        private @Nullable Batch rest;

        Reader(Manifest manifest) {
            this.manifest = manifest;
            try {
                in = new RandomAccessFile(file.toFile(), "r");
                for (long at = 0;
                        at < in.length();
                        at = entries.getLast().offset() + entries.getLast().length()) {
                    ByteBuffer header = ByteBuffer.wrap(read(at, HEADER_BYTES));
                    entries.add(new Entry(header.getInt(), header.getLong(), at + HEADER_BYTES, header.getInt()));
                }
            } catch (IOException cause) {
                throw Failure.external("Cannot read the staged rows", cause);
            }
            entries.sort(Comparator.comparingLong(Entry::chunk));
        }

        private byte[] read(long offset, int length) {
            try {
                byte[] bytes = new byte[length];
                in.seek(offset);
                in.readFully(bytes);
                return bytes;
            } catch (IOException cause) {
                throw Failure.external("Cannot read the staged rows in " + file, cause);
            }
        }

        /** Null at the end. The last part never commits, since the end of the load does. */
        @Nullable
        Part next() {
            if (next == entries.size()) {
                return null;
            }
            Entry entry = entries.get(next);
            Batch rows = rest != null ? rest : decode(entry);
            long interval = manifest.cuts().rows();
            // What one source row gave to several tables stays in one transaction, so those are cut only between
            // chunks.
            boolean anywhere = manifest.tables().size() == 1;
            if (interval > 0 && anywhere && sinceCommit + rows.size() > interval) {
                int room = (int) (interval - sinceCommit);
                rest = rows.keep(row -> row >= room);
                sinceCommit = 0;
                return new Part(entry.table(), rows.keep(row -> row < room), true, false);
            }
            rest = null;
            sinceCommit += rows.size();
            boolean endsChunk = ++next < entries.size() && entries.get(next).chunk() != entry.chunk();
            boolean commits = (manifest.cuts().chunks() && endsChunk)
                    || (interval > 0 && sinceCommit >= interval && (endsChunk || (anywhere && next < entries.size())));
            sinceCommit = commits ? 0 : sinceCommit;
            return new Part(entry.table(), rows, commits, endsChunk || next == entries.size());
        }

        private Batch decode(Entry entry) {
            List<Column> columns = manifest.tables().get(entry.table()).columns();
            Batch stored = Batch.decode(
                    read(entry.offset(), entry.length()),
                    Stream.concat(columns.stream().map(Column::type), Stream.of(Type.INTEGER))
                            .toList());
            LongVector last = (LongVector) stored.column(columns.size());
            int[] arrivals = new int[stored.size()];
            Arrays.setAll(arrivals, row -> (int) last.get(row));
            return stored.with(Arrays.copyOf(stored.columns(), columns.size())).withArrivals(arrivals);
        }

        @Override
        public void close() {
            try {
                in.close();
            } catch (IOException cause) {
                throw Failure.external("Cannot close " + file, cause);
            }
        }
    }

    /** Equal for outboxes whose first transactions hold the same rows. */
    String digest(Manifest manifest, long transactions) {
        Map<String, CRC32C> sums = new TreeMap<>();
        long rows = 0;
        long seen = 0;
        try (Reader reader = new Reader(manifest)) {
            for (Part part = reader.next(); part != null && seen < transactions; part = reader.next()) {
                Table table = manifest.tables().get(part.table());
                List<String> names = table.columns().stream().map(Column::name).toList();
                CRC32C sum = sums.computeIfAbsent(table.step(), step -> new CRC32C());
                for (int row = 0; row < part.rows().size(); row++, rows++) {
                    sum.update(part.rows().rowType(row));
                    sum.update(Json.MAPPER.writeValueAsBytes(Reject.values(names, part.rows(), row)));
                }
                seen += part.commits() ? 1 : 0;
            }
        }
        return seen + " " + rows + " "
                + sums.values().stream().map(CRC32C::getValue).toList();
    }
}
