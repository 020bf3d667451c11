package dev.penstock.engine.flow;

import dev.penstock.engine.batch.Field;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** An operator in its place in a plan. Its last output group is the error output. */
public final class Node {
    /** Rows of one output group go to this inlet, as its feeder of this number. */
    record Edge(Inlet to, int feeder) {}

    /** An output group of a node. */
    public record Feeder(Node node, int group) {}

    /**
     * What a step works with besides its inputs. The lists grow while it is planned.
     *
     * @param preloads the nodes that fill its caches, each fed by one reader
     */
    public record Helpers(List<Node> called, List<Node> preloads) {}

    final Operator operator;
    final Tally tally;
    final boolean passive;
    final List<Field> errorFields;
    final List<List<Edge>> edges = new ArrayList<>();
    final List<Inlet> inlets = new ArrayList<>();
    /** The columns of each output group; none for a node that is no step of the mapping. */
    List<List<Field>> outputs = List.of();

    private Helpers helpers = new Helpers(List.of(), List.of());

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

    public Node withHelpers(Helpers used) {
        helpers = used;
        return this;
    }

    /** One with the same counts and outputs, no inputs and no links. */
    public Node copy(Operator other) {
        return new Node(other, tally, passive, errorGroup(), errorFields).withOutputs(outputs);
    }

    public Helpers helpers() {
        return helpers;
    }

    public boolean isPassive() {
        return passive;
    }

    public List<Inlet> inlets() {
        return Collections.unmodifiableList(inlets);
    }

    public List<Field> outputs(int group) {
        return outputs.get(group);
    }

    public boolean isErrorOutputLinked() {
        return !edges.getLast().isEmpty();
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
        to.fedBy.add(new Feeder(this, group));
    }

    int errorGroup() {
        return edges.size() - 1;
    }
}
