package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;

/** FOLDER, with its reusable objects. */
public final class FolderXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlElement(name = "FOLDERVERSION")
    public List<FolderXml> versions = new ArrayList<>();

    @XmlElement(name = "SOURCE")
    public List<DatasetXml> sources = new ArrayList<>();

    @XmlElement(name = "TARGET")
    public List<DatasetXml> targets = new ArrayList<>();

    @XmlElement(name = "TRANSFORMATION")
    public List<TransformationXml> transformations = new ArrayList<>();

    @XmlElement(name = "MAPPLET")
    public List<MappingXml> mapplets = new ArrayList<>();

    @XmlElement(name = "MAPPING")
    public List<MappingXml> mappings = new ArrayList<>();

    @XmlElement(name = "SHORTCUT")
    public List<Shortcut> shortcuts = new ArrayList<>();

    @XmlElement(name = "EXPRMACRO")
    public List<Function> functions = new ArrayList<>();

    @XmlElement(name = "CONFIG")
    public List<SessionXml.Configuration> configurations = new ArrayList<>();

    @XmlElement(name = "SCHEDULER")
    public List<SchedulerXml> schedulers = new ArrayList<>();

    @XmlElement(name = "TASK")
    public List<TaskXml> tasks = new ArrayList<>();

    @XmlElement(name = "SESSION")
    public List<SessionXml> sessions = new ArrayList<>();

    @XmlElement(name = "WORKLET")
    public List<WorkflowXml> worklets = new ArrayList<>();

    @XmlElement(name = "WORKFLOW")
    public List<WorkflowXml> workflows = new ArrayList<>();

    /** SHORTCUT, which stands in for another folder's object. */
    public static final class Shortcut extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "DBDNAME")
        public String database = "";

        @XmlAttribute(name = "OBJECTTYPE")
        public String type = "";

        @XmlAttribute(name = "FOLDERNAME")
        public String folder = "";

        @XmlAttribute(name = "REFOBJECTNAME")
        public String object = "";

        @XmlAttribute(name = "REFERENCEDDBD")
        public String objectDatabase = "";
    }

    /** EXPRMACRO, a user-defined function. */
    public static final class Function extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "DESCRIPTION")
        public String description = "";

        @XmlAttribute(name = "EXPRESSION")
        public String expression = "";

        @XmlAttribute(name = "RETURNTYPE")
        public String returnType = "";

        @XmlElement(name = "MACROARGUMENT")
        public List<Argument> arguments = new ArrayList<>();
    }

    /** MACROARGUMENT. */
    public static final class Argument extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "DATATYPE")
        public String dataType = "";

        @XmlAttribute(name = "PRECISION")
        public String precision = "";

        @XmlAttribute(name = "SCALE")
        public String scale = "";

        @XmlAttribute(name = "ARGORDER")
        public String order = "";
    }
}
