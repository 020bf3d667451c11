package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;

/** TRANSFORMFIELD. */
public final class PortXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "DESCRIPTION")
    public String description = "";

    @XmlAttribute(name = "DATATYPE")
    public String dataType = "";

    @XmlAttribute(name = "PRECISION")
    public String precision = "";

    @XmlAttribute(name = "SCALE")
    public String scale = "";

    @XmlAttribute(name = "PORTTYPE")
    public String portType = "";

    @XmlAttribute(name = "EXPRESSION")
    public String expression = "";

    @XmlAttribute(name = "EXPRESSIONTYPE")
    public String expressionType = "";

    @XmlAttribute(name = "DEFAULTVALUE")
    public String defaultValue = "";

    @XmlAttribute(name = "PICTURETEXT")
    public String picture = "";

    @XmlAttribute(name = "GROUP")
    public String group = "";

    @XmlAttribute(name = "MAPPLETGROUP")
    public String mappletGroup = "";

    @XmlAttribute(name = "REF_FIELD")
    public String refField = "";

    @XmlAttribute(name = "REF_SOURCE_FIELD")
    public String sourceField = "";

    @XmlAttribute(name = "SEQUENCE_GENERATOR_VALUE")
    public String sequenceValue = "";

    @XmlAttribute(name = "ISSORTKEY")
    public String sortKey = "";

    @XmlAttribute(name = "SORTDIRECTION")
    public String sortDirection = "";

    @XmlAttribute(name = "IGNORE_NULL_INPUTS")
    public String ignoreNull = "";

    @XmlAttribute(name = "IGNORE_IN_COMPARE")
    public String ignoreInComparison = "";

    @XmlElement(name = "TRANSFORMFIELDATTR")
    public List<AttributeXml> attributes = new ArrayList<>();
    /** Whether the role is among those of its type, such as LOOKUP/RETURN/OUTPUT. */
    public boolean is(String role) {
        return List.of(portType.split("/")).contains(role);
    }
}
