package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;

/** SOURCEFIELD or TARGETFIELD. Those of COBOL files and Normalizers nest. */
public final class FieldXml extends Part {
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

    @XmlAttribute(name = "KEYTYPE")
    public String keyType = "";

    @XmlAttribute(name = "NULLABLE")
    public String nullable = "";

    @XmlAttribute(name = "GROUP")
    public String group = "";

    @XmlAttribute(name = "PICTURETEXT")
    public String picture = "";

    @XmlAttribute(name = "USAGE")
    public String usage = "";

    @XmlAttribute(name = "USAGE_FLAGS")
    public String usageFlags = "";

    @XmlAttribute(name = "OCCURS")
    public String occurs = "";

    @XmlAttribute(name = "REDEFINES")
    public String redefines = "";

    @XmlAttribute(name = "PHYSICALOFFSET")
    public String offset = "";

    @XmlAttribute(name = "PHYSICALLENGTH")
    public String length = "";

    @XmlAttribute(name = "LENGTH")
    public String width = "";

    @XmlAttribute(name = "FIELDPROPERTY")
    public String property = "";

    @XmlAttribute(name = "ISFILENAMEFIELD")
    public String fileName = "";

    @XmlAttribute(name = "REFERENCEDTABLE")
    public String referencedTable = "";

    @XmlAttribute(name = "REFERENCEDFIELD")
    public String referencedField = "";

    @XmlElement(name = "SOURCEFIELD")
    public List<FieldXml> fields = new ArrayList<>();

    @XmlElement(name = "FIELDATTRIBUTE")
    public List<AttributeXml> attributes = new ArrayList<>();
}
