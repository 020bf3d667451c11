package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;

/** A named value: ATTRIBUTE, TABLEATTRIBUTE, VALUEPAIR and their kin. */
public final class AttributeXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "VALUE")
    public String value = "";

    @XmlAttribute(name = "PARTITIONNAME")
    public String partition = "";

    @XmlAttribute(name = "EXECORDER")
    public String order = "";

    @XmlAttribute(name = "REVERSEASSIGNMENT")
    public String reverse = "";
}
