package dev.penstock.powercenter.convert;

import dev.penstock.model.Names;
import java.util.List;
import java.util.Set;

/** The settings that have no effect on the rows that a run loads. */
final class Inert {
    private static final Set<String> NAMES = Names.set();

    static {
        // Memory and caches: one budget serves a run, and what passes it spills.
        add("""
            Aggregator Data Cache Size|Aggregator Index Cache Size|Cache Directory|Cache File Name Prefix
            Cache LOOKUP() function|Default buffer block size|DTM buffer size|Joiner Data Cache Size
            Joiner Index Cache Size|Line Sequential buffer length|Lookup cache directory name|Lookup cache initialize
            Lookup Data Cache Size|Lookup Index Cache Size|Lookup source is static|Pre-build lookup cache
            Maximum Memory Allowed For Auto Memory Attributes|Rank Data Cache Size|Rank Index Cache Size
            Maximum Percentage of Total Memory Allowed For Auto Memory Attributes|Re-cache from lookup source
            Recache if Stale|Sorter Cache Size|Work Directory|Max_conn_pool|Use_conn_pool""");
        // Logs and monitoring: every run keeps its log, counts and failed rows.
        add("""
            Collect performance data|Data Column Delimiter|Error Log File Directory|Error Log File Name
            Error Log Table Name Prefix|Expected Service Time|Log Options|Log Row Data|Log Source Row Data
            Maximum Partial Session Log Files|Override tracing|Save session log by|Save session log for these runs
            Save Workflow log by|Save workflow log for these runs|Session Log File directory|Session Log File Max Size
            Session Log File Max Time Period|Session Log File Name|Tracing Level|Workflow Log File Directory
            Workflow Log File Name|Write Backward Compatible Session Log File|Write performance data to repository
            Write Backward Compatible Workflow Log File|Writer Commit Statistics Log Frequency
            Writer Commit Statistics Log Interval|Error Log DB Connection""");
        // Partitions, grids and pushdown: a run uses all cores, and its results do not depend on how.
        add("""
            Additional Concurrent Pipelines for Lookup Cache Creation|Allow Pushdown for User Incompatible Connections
            Allow Temporary Sequence for Pushdown|Allow Temporary View for Pushdown|Concurrent read partitioning
            Dynamic Partitioning|Enable array upsert or update|Inputs Must Block|Is Enabled|Is Partitionable
            Master Sort Order|Merge Only|Multiplication Factor|Number of Partitions|Optimization Level|Partitioning
            Preserves Data Set Boundary|PWX Partition Strategy|Requires Single Thread Per Partition
            Service Level Name|Target load type|Null ordering in master|Null ordering in detail""");
        // Recovery: every run recovers.
        add("""
            Automatically recover terminated tasks|Enable HA recovery|Enable Recovery|Fail task after wait time
            Output is deterministic|Output is repeatable|Recovery Strategy|Session retry on deadlock""");
        // Labels, and the workings of PowerCenter's own plug-ins and services.
        add("""
            Assigned Web Services Hubs|Base Table Name|Class Name|comments|DB_Type|Form Name|Function Identifier
            Is Service Protected|Is Service Visible|Java Classpath|Language|Maximum number of concurrent runs per Hub
            Module Identifier|Query_Description|Runtime Location|Script_Locale|Service Name|Service Timeout
            Source TimeStamp|Treat_DB_Conn_Failure_As_Fatal""");
    }

    private Inert() {}

    private static void add(String names) {
        NAMES.addAll(List.of(names.split("[|\n]")));
    }

    static boolean isInert(String name) {
        return NAMES.contains(name.strip());
    }
}
