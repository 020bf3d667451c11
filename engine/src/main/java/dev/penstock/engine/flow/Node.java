package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** An operator in its place in a plan. Its last output group is the error output. */
public final class Node {
    /** Rows of one output group go to this inlet, as its feeder of this number. */
    record Edge(Inlet to, int feeder) {}

    final Operator operator;
    final Tally tally;
    final boolean passive;
    final List<Field> errorFields;
    final List<List<Edge>> edges = new ArrayList<>();
    final List<Inlet> inlets = new ArrayList<>();
    /** The columns of each output group; none for a node that is no step of the mapping. */
    List<List<Field>> outputs = List.of();

    /** The input that is being fed. Rows for a later one wait in its spool. */
    int current;

    /** @param groups not counting the error output */
    public Node(Operator operator, Tally tally, boolean passive, int groups, List<Field> errorFields) {
        this.operator = operator;
        this.tally = tally;
        this.passive = passive;
        this.errorFields = errorFields;
        for (int group = 0; group <= groups; group++) {
            edges.add(new ArrayList<>());
        }
    }

    public Node withOutputs(List<List<Field>> groups) {
        outputs = groups;
        return this;
    }

    public Tally tally() {
        return tally;
    }

    public Operator operator() {
        return operator;
    }

    /** Adds the next input. */
    public Inlet addInlet(List<Field> fields, List<Inlet.Origin> origins, Supplier<Inlet.Conversion> conversion) {
        Inlet inlet = new Inlet(this, inlets.size(), fields, origins, conversion);
        inlets.add(inlet);
        return inlet;
    }

    public void connect(int group, Inlet to) {
        edges.get(group).add(new Edge(to, to.feeders++));
    }

    int errorGroup() {
        return edges.size() - 1;
    }
}
