package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** TRANSFORMATION. */
public final class TransformationXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "DESCRIPTION")
    public String description = "";

    @XmlAttribute(name = "TYPE")
    public String type = "";

    @XmlAttribute(name = "TEMPLATENAME")
    public String template = "";

    @XmlAttribute(name = "ISVSAM_NORMALIZER")
    public String vsam = "";

    @XmlElement(name = "GROUP")
    public List<Group> groups = new ArrayList<>();

    @XmlElement(name = "TRANSFORMFIELD")
    public List<PortXml> ports = new ArrayList<>();

    @XmlElement(name = "SOURCEFIELD")
    public List<FieldXml> fields = new ArrayList<>();

    @XmlElement(name = "FIELDDEPENDENCY")
    public List<Dependency> dependencies = new ArrayList<>();

    @XmlElement(name = "FLATFILE")
    public @Nullable FlatFileXml file;

    @XmlElement(name = "TABLEATTRIBUTE")
    public List<AttributeXml> attributes = new ArrayList<>();

    @XmlElement(name = "METADATAEXTENSION")
    public List<AttributeXml> extensions = new ArrayList<>();
    /** Union, SQL and Java are all of the type "Custom Transformation", and differ by template. */
    public String kind() {
        return template.isEmpty() ? type : template;
    }

    /** GROUP, of ports or of fields. */
    public static final class Group extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "TYPE")
        public String type = "";

        @XmlAttribute(name = "ORDER")
        public String order = "";

        @XmlAttribute(name = "EXPRESSION")
        public String expression = "";
    }

    /** FIELDDEPENDENCY: which input feeds which output. */
    public static final class Dependency extends Part {
        @XmlAttribute(name = "INPUTFIELD")
        public String input = "";

        @XmlAttribute(name = "OUTPUTFIELD")
        public String output = "";
    }
}
