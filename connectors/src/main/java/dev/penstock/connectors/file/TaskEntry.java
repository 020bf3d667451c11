package dev.penstock.connectors.file;

import dev.penstock.engine.cluster.StageTask;
import dev.penstock.engine.memory.Memory;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Map;

/** What a Spark task calls, by reflection: Penstock's classes have a loader of their own there, apart from Spark's libraries. */
public final class TaskEntry {
    private TaskEntry() {}

    public static Iterator<Map.Entry<Integer, byte[]>> deal(String order, String share) {
        return new StageTask(order, share, new FileSplits(), new Memory(0, Path.of(""))).deal();
    }

    public static String run(String order, String share, Iterator<byte[]> dealt, long memoryBytes, Path scratch) {
        return new StageTask(order, share, new FileSplits(), new Memory(memoryBytes, scratch)).run(dealt);
    }
}
