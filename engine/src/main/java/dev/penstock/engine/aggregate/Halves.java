package dev.penstock.engine.aggregate;

import dev.penstock.engine.batch.Field;
import dev.penstock.engine.flow.Operator;
import java.util.List;

/**
 * An Aggregator in two parts, so that a cluster moves each task's groups in place of its rows.
 *
 * @param partial takes any of the step's rows
 * @param states the columns between the two
 */
public record Halves(Operator partial, List<Field> states, Operator merging) {}
