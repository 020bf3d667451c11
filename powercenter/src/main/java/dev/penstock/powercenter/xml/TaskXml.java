package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** TASK. */
public final class TaskXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "DESCRIPTION")
    public String description = "";

    @XmlAttribute(name = "TYPE")
    public String type = "";

    @XmlElement(name = "TIMER")
    public @Nullable Timer timer;

    @XmlElement(name = "VALUEPAIR")
    public List<AttributeXml> pairs = new ArrayList<>();

    @XmlElement(name = "ATTRIBUTE")
    public List<AttributeXml> attributes = new ArrayList<>();

    /** TIMER. */
    public static final class Timer extends Part {
        @XmlAttribute(name = "TIMERTYPE")
        public String type = "";

        @XmlElement(name = "STARTOPTIONS")
        public SchedulerXml.@Nullable Start start;

        @XmlElement(name = "RECURRING")
        public SchedulerXml.@Nullable Period period;
    }
}
