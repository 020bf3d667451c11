package dev.penstock.engine.plan;

import dev.penstock.model.Column;
import dev.penstock.model.Load;
import dev.penstock.model.Target;
import java.util.List;

/**
 * What a target step wants written. The rows are marked insert, update, delete or upsert, as the session decided.
 *
 * @param columns those that are linked, in the definition's order and of exactly their declared types
 */
public record WriteRequest(StepContext context, Target definition, List<Column> columns, Load load) {}
