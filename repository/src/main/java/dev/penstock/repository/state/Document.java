package dev.penstock.repository.state;

import static java.util.Objects.requireNonNull;

import java.util.function.UnaryOperator;

/** One record of the state that is read far more often than it changes, by the process that holds the home. */
public final class Document<T> {
    private final StateStore state;
    private final String key;
    private volatile T value;

    public Document(StateStore state, String key, Class<T> type, T initial) {
        this.state = state;
        this.key = key;
        value = state.get(key, type).orElse(initial);
    }

    public T get() {
        return value;
    }

    public synchronized T change(UnaryOperator<T> edit) {
        T changed = edit.apply(value);
        state.put(key, requireNonNull(changed));
        value = changed;
        return changed;
    }
}
