package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SCHEDULER. */
public final class SchedulerXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlElement(name = "SCHEDULEINFO")
    public @Nullable Info info;

    /** SCHEDULEINFO. */
    public static final class Info extends Part {
        @XmlAttribute(name = "SCHEDULETYPE")
        public String type = "";

        @XmlElement(name = "STARTOPTIONS")
        public @Nullable Start start;

        @XmlElement(name = "SCHEDULEOPTIONS")
        public @Nullable Options options;

        @XmlElement(name = "ENDOPTIONS")
        public @Nullable End end;
    }

    /** STARTOPTIONS. */
    public static final class Start extends Part {
        @XmlAttribute(name = "STARTDATE")
        public String date = "";

        @XmlAttribute(name = "STARTTIME")
        public String time = "";
    }

    /** ENDOPTIONS. */
    public static final class End extends Part {
        @XmlAttribute(name = "ENDTYPE")
        public String type = "";

        @XmlAttribute(name = "ENDON")
        public String on = "";

        @XmlAttribute(name = "ENDAFTER")
        public String after = "";
    }

    /** SCHEDULEOPTIONS. */
    public static final class Options extends Part {
        @XmlAttribute(name = "SCHEDULETYPE")
        public String type = "";

        @XmlElement(name = "RECURRING")
        public @Nullable Period period;

        @XmlElement(name = "CUSTOM")
        public @Nullable Custom custom;
    }

    /** RECURRING or DAILYFREQUENCY. */
    public static final class Period extends Part {
        @XmlAttribute(name = "DAYS")
        public String days = "";

        @XmlAttribute(name = "HOURS")
        public String hours = "";

        @XmlAttribute(name = "MINUTES")
        public String minutes = "";

        @XmlAttribute(name = "RUNONCE")
        public String once = "";
    }

    /** CUSTOM. */
    public static final class Custom extends Part {
        @XmlElement(name = "DAILYFREQUENCY")
        public @Nullable Period daily;

        @XmlElement(name = "REPEAT")
        public @Nullable Repeat repeat;
    }

    /** REPEAT. */
    public static final class Repeat extends Part {
        @XmlAttribute(name = "TYPE")
        public String type = "";

        @XmlAttribute(name = "INTERVAL")
        public String interval = "";

        @XmlElement(name = "FILTER")
        public List<Day> days = new ArrayList<>();
    }

    /** FILTER. */
    public static final class Day extends Part {
        @XmlAttribute(name = "DAYOFMONTH")
        public String ofMonth = "";

        @XmlAttribute(name = "DAY")
        public String ofWeek = "";

        @XmlAttribute(name = "OCCURRENCE")
        public String occurrence = "";
    }
}
