package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** WORKFLOW or WORKLET. */
public final class WorkflowXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "DESCRIPTION")
    public String description = "";

    @XmlAttribute(name = "ISENABLED")
    public String enabled = "";

    @XmlAttribute(name = "SCHEDULERNAME")
    public String schedulerName = "";

    @XmlAttribute(name = "SUSPEND_ON_ERROR")
    public String suspendOnError = "";

    @XmlAttribute(name = "SUSPENSION_EMAIL")
    public String suspensionEmail = "";

    @XmlAttribute(name = "ISSERVICE")
    public String service = "";

    @XmlElement(name = "SCHEDULER")
    public @Nullable SchedulerXml scheduler;

    @XmlElement(name = "TASK")
    public List<TaskXml> tasks = new ArrayList<>();

    @XmlElement(name = "SESSION")
    public List<SessionXml> sessions = new ArrayList<>();

    @XmlElement(name = "WORKLET")
    public List<WorkflowXml> worklets = new ArrayList<>();

    @XmlElement(name = "TASKINSTANCE")
    public List<TaskInstance> instances = new ArrayList<>();

    @XmlElement(name = "WORKFLOWLINK")
    public List<TaskLinkXml> links = new ArrayList<>();

    @XmlElement(name = "WORKFLOWVARIABLE")
    public List<WorkflowVariableXml> variables = new ArrayList<>();

    @XmlElement(name = "CONWFRUNINFO")
    public List<RunInstance> runInstances = new ArrayList<>();

    @XmlElement(name = "ATTRIBUTE")
    public List<AttributeXml> attributes = new ArrayList<>();

    /** TASKINSTANCE, one use of a task, session or worklet, with its overrides. */
    public static final class TaskInstance extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "DESCRIPTION")
        public String description = "";

        @XmlAttribute(name = "TASKTYPE")
        public String type = "";

        @XmlAttribute(name = "TASKNAME")
        public String task = "";

        @XmlAttribute(name = "REUSABLE")
        public String reusable = "";

        @XmlAttribute(name = "ISENABLED")
        public String enabled = "";

        @XmlAttribute(name = "TREAT_INPUTLINK_AS_AND")
        public String allInputs = "";

        @XmlAttribute(name = "FAIL_PARENT_IF_INSTANCE_FAILS")
        public String failParentIfFails = "";

        @XmlAttribute(name = "FAIL_PARENT_IF_INSTANCE_DID_NOT_RUN")
        public String failParentIfNotRun = "";

        @XmlElement(name = "WORKFLOWVARIABLE")
        public List<WorkflowVariableXml> variables = new ArrayList<>();

        @XmlElement(name = "VALUEPAIR")
        public List<AttributeXml> pairs = new ArrayList<>();

        @XmlElement(name = "CONFIGREFERENCE")
        public SessionXml.@Nullable Configuration configuration;

        @XmlElement(name = "SESSIONCOMPONENT")
        public List<SessionXml.Component> components = new ArrayList<>();

        @XmlElement(name = "SESSIONEXTENSION")
        public List<SessionXml.Extension> extensions = new ArrayList<>();

        @XmlElement(name = "SESSTRANSFORMATIONINST")
        public List<SessionXml.StepInstance> steps = new ArrayList<>();

        @XmlElement(name = "ATTRIBUTE")
        public List<AttributeXml> attributes = new ArrayList<>();
    }

    /** WORKFLOWLINK. */
    public static final class TaskLinkXml extends Part {
        @XmlAttribute(name = "FROMTASK")
        public String from = "";

        @XmlAttribute(name = "TOTASK")
        public String to = "";

        @XmlAttribute(name = "CONDITION")
        public String condition = "";
    }

    /** WORKFLOWVARIABLE. */
    public static final class WorkflowVariableXml extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "DESCRIPTION")
        public String description = "";

        @XmlAttribute(name = "DATATYPE")
        public String dataType = "";

        @XmlAttribute(name = "DEFAULTVALUE")
        public String defaultValue = "";

        @XmlAttribute(name = "USERDEFINED")
        public String userDefined = "";

        @XmlAttribute(name = "ISPERSISTENT")
        public String persistent = "";

        @XmlAttribute(name = "ISNULL")
        public String isNull = "";
    }

    /** CONWFRUNINFO, a named concurrent run. */
    public static final class RunInstance extends Part {
        @XmlAttribute(name = "CONWFRUNINSTNAME")
        public String name = "";

        @XmlAttribute(name = "CONWFPARAMFILE")
        public String parameterFile = "";
    }
}
