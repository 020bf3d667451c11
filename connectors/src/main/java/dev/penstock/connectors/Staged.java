package dev.penstock.connectors;

/** Changes that nobody sees until they are committed: a database's transaction, or a file beside its target. */
public interface Staged {
    /** The database or file, for the log. It holds no secret. */
    String describe();

    /** Does all that can still fail for a reason in the data, and makes what is staged durable. */
    void prepare();

    void commit();

    /** Leaves the target as it was, unless committed, and frees everything. It is always called last. */
    void close();
}
