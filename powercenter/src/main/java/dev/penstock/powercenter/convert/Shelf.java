package dev.penstock.powercenter.convert;

import dev.penstock.model.Names;
import dev.penstock.powercenter.xml.DatasetXml;
import dev.penstock.powercenter.xml.FolderXml;
import dev.penstock.powercenter.xml.MappingXml;
import java.util.IdentityHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The reusable objects of all the exports, as one folder sees them, shortcuts included. */
final class Shelf {
    private final Map<String, Object> objects;
    private final Map<DatasetXml, String> dates;
    private final String folder;
    private final String exported;

    /** The kinds of object, each with names of its own. */
    enum Section {
        SOURCE,
        TARGET,
        TRANSFORMATION,
        MAPPLET,
        MAPPING,
        CONFIGURATION,
        SCHEDULER,
        TASK,
        SESSION
    }

    /**
     * What a name leads to.
     *
     * @param reference how a definition of this folder names it
     * @param xml null if no export holds it
     */
    record Found<T>(String reference, @Nullable T xml) {}

    Shelf() {
        this(Names.map(), new IdentityHashMap<>(), "", "");
    }

    private Shelf(Map<String, Object> objects, Map<DatasetXml, String> dates, String folder, String exported) {
        this.objects = objects;
        this.dates = dates;
        this.exported = exported;
        this.folder = folder;
    }

    /** @param date of the export that holds the folder, in a form that sorts */
    Shelf in(String other, String date) {
        return new Shelf(objects, dates, other, date);
    }

    boolean isFromLaterExport(DatasetXml target) {
        return dates.getOrDefault(target, "").compareTo(exported) > 0;
    }

    String folder() {
        return folder;
    }

    /** Replaces the objects of the same names. */
    void add(FolderXml xml) {
        xml.versions.forEach(this::add);
        xml.sources.forEach(each -> put(Section.SOURCE, Datasets.sourceName(each.database, each.name), each));
        xml.targets.forEach(each -> put(Section.TARGET, each.name, each));
        xml.targets.forEach(each -> dates.put(each, exported));
        xml.transformations.forEach(each -> put(Section.TRANSFORMATION, each.name, each));
        xml.mapplets.forEach(each -> put(Section.MAPPLET, each.name, each));
        xml.mappings.forEach(each -> put(Section.MAPPING, each.name, each));
        xml.configurations.forEach(each -> put(Section.CONFIGURATION, each.name, each));
        xml.schedulers.forEach(each -> put(Section.SCHEDULER, each.name, each));
        xml.tasks.forEach(each -> put(Section.TASK, each.name, each));
        xml.sessions.forEach(each -> put(Section.SESSION, each.name, each));
        for (FolderXml.Shortcut shortcut : xml.shortcuts) {
            objects.put(key(shortcut.type, Datasets.sourceName(shortcut.database, shortcut.name)), shortcut);
            objects.putIfAbsent(key(shortcut.type, shortcut.name), shortcut);
        }
    }

    private void put(Section section, String name, Object xml) {
        objects.put(key(section.name(), name), xml);
    }

    private String key(String section, String name) {
        return folder + "\n" + section + "\n" + name;
    }

    <T> Found<T> find(Section section, Class<T> type, String database, String name) {
        String full = Datasets.sourceName(database, name);
        Object found = objects.getOrDefault(key(section.name(), full), objects.get(key(section.name(), name)));
        String reference = full;
        if (found instanceof FolderXml.Shortcut shortcut) {
            String original = section == Section.SOURCE
                    ? Datasets.sourceName(
                            shortcut.objectDatabase.isEmpty() ? database : shortcut.objectDatabase, shortcut.object)
                    : shortcut.object;
            reference = shortcut.folder + "/" + original;
            found = objects.get(in(shortcut.folder, exported).key(section.name(), original));
        }
        return new Found<>(reference, type.isInstance(found) ? type.cast(found) : null);
    }

    <T> Found<T> find(Section section, Class<T> type, String name) {
        return find(section, type, "", name);
    }

    /** The source or target that an instance stands for. */
    Found<DatasetXml> dataset(MappingXml.Instance instance) {
        return instance.kind.equals(StepNames.TARGET)
                ? find(Section.TARGET, DatasetXml.class, instance.definition)
                : find(Section.SOURCE, DatasetXml.class, instance.database, instance.definition);
    }
}
