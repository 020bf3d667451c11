package dev.penstock.engine.plan;

import dev.penstock.engine.aggregate.AggregateOperator;
import dev.penstock.engine.expression.ExpressionOperator;
import dev.penstock.engine.filter.FilterOperator;
import dev.penstock.engine.flow.Operator;
import dev.penstock.engine.join.ExistsOperator;
import dev.penstock.engine.join.JoinerOperator;
import dev.penstock.engine.load.TargetOperator;
import dev.penstock.engine.lookup.DimensionOperator;
import dev.penstock.engine.lookup.LookupOperator;
import dev.penstock.engine.normalizer.NormalizerOperator;
import dev.penstock.engine.parse.ParseOperator;
import dev.penstock.engine.rank.RankOperator;
import dev.penstock.engine.router.RouterOperator;
import dev.penstock.engine.sequence.SequenceOperator;
import dev.penstock.engine.sort.SortOperator;
import dev.penstock.engine.source.SourceOperator;
import dev.penstock.engine.strategy.UpdateStrategyOperator;
import dev.penstock.engine.transaction.PerTransaction;
import dev.penstock.engine.transaction.TransactionControlOperator;
import dev.penstock.engine.union.UnionOperator;
import dev.penstock.engine.unpivot.UnpivotOperator;
import dev.penstock.engine.window.WindowOperator;
import dev.penstock.model.step.Aggregator;
import dev.penstock.model.step.Dimension;
import dev.penstock.model.step.Distinct;
import dev.penstock.model.step.Exists;
import dev.penstock.model.step.Expression;
import dev.penstock.model.step.Filter;
import dev.penstock.model.step.Flatten;
import dev.penstock.model.step.Joiner;
import dev.penstock.model.step.Lookup;
import dev.penstock.model.step.MappletInput;
import dev.penstock.model.step.MappletInstance;
import dev.penstock.model.step.MappletOutput;
import dev.penstock.model.step.Normalizer;
import dev.penstock.model.step.Parse;
import dev.penstock.model.step.Pivot;
import dev.penstock.model.step.Rank;
import dev.penstock.model.step.Reuse;
import dev.penstock.model.step.Router;
import dev.penstock.model.step.Select;
import dev.penstock.model.step.Sequence;
import dev.penstock.model.step.Sorter;
import dev.penstock.model.step.SourceInstance;
import dev.penstock.model.step.SourceQualifier;
import dev.penstock.model.step.Sql;
import dev.penstock.model.step.StoredProcedure;
import dev.penstock.model.step.TargetInstance;
import dev.penstock.model.step.TransactionControl;
import dev.penstock.model.step.Union;
import dev.penstock.model.step.Unpivot;
import dev.penstock.model.step.Unsupported;
import dev.penstock.model.step.UpdateStrategy;
import dev.penstock.model.step.Window;

/** Makes the operator of each kind of step. */
final class Operators {
    private Operators() {}

    private static IllegalStateException invalid(StepContext context) {
        return new IllegalStateException("A valid graph has no step like " + context.name());
    }

    static Operator of(StepContext context) {
        return switch (context.node().step()) {
            case Expression step -> new ExpressionOperator(context);
            case Filter step -> new FilterOperator(step, context);
            case Aggregator step -> PerTransaction.scoped(AggregateOperator.of(step, context), context);
            case Distinct step -> SortOperator.of(step, context);
            case Pivot step -> AggregateOperator.of(step, context);
            case Rank step -> PerTransaction.scoped(new RankOperator(step, context), context);
            case Sorter step -> PerTransaction.scoped(SortOperator.of(step, context), context);
            case Unpivot step -> new UnpivotOperator(step, context);
            case Window step -> new WindowOperator(step, context);
            case Select step -> new ExpressionOperator(context);
            case Router step -> new RouterOperator(step, context);
            case SourceInstance step -> SourceOperator.of(context);
            case SourceQualifier step -> SourceOperator.of(step, context);
            case Sql step -> context.job().connectors().caller(context, step.connection());
            case StoredProcedure step -> context.job().connectors().caller(context, step.connectionOrDefault());
            case TargetInstance step -> new TargetOperator(step, context);
            case TransactionControl step -> new TransactionControlOperator(step, context);
            case Lookup step -> LookupOperator.of(step, context);
            case Joiner step -> new JoinerOperator(step, context);
            case Exists step -> new ExistsOperator(step, context);
            case Sequence step -> new SequenceOperator(step, context);
            case Parse step -> ParseOperator.of(step, context);
            case Flatten step -> new ParseOperator(step, context);
            case Normalizer step -> new NormalizerOperator(step, context);
            case Dimension step -> new DimensionOperator(step, context);
            case Unsupported step -> throw invalid(context);
            case Reuse step -> throw invalid(context);
            case MappletInstance step -> throw invalid(context);
            case MappletInput step -> throw invalid(context);
            case MappletOutput step -> throw invalid(context);
            case Union step -> new UnionOperator(context);
            case UpdateStrategy step -> new UpdateStrategyOperator(step, context);
        };
    }
}
