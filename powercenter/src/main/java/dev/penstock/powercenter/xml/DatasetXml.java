package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SOURCE or TARGET. */
public final class DatasetXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "DESCRIPTION")
    public String description = "";

    @XmlAttribute(name = "DBDNAME")
    public String database = "";

    @XmlAttribute(name = "DATABASETYPE")
    public String databaseType = "";

    @XmlAttribute(name = "OWNERNAME")
    public String owner = "";

    @XmlAttribute(name = "IBMCOMP")
    public String ibmComp = "";

    @XmlElement(name = "FLATFILE")
    public @Nullable FlatFileXml file;

    @XmlElement(name = "XMLINFO")
    public @Nullable XmlInfo xml;

    @XmlElement(name = "GROUP")
    public List<TransformationXml.Group> groups = new ArrayList<>();

    @XmlElement(name = "SOURCEFIELD")
    public List<FieldXml> sourceFields = new ArrayList<>();

    @XmlElement(name = "TARGETFIELD")
    public List<FieldXml> targetFields = new ArrayList<>();

    @XmlElement(name = "TABLEATTRIBUTE")
    public List<AttributeXml> attributes = new ArrayList<>();

    @XmlElement(name = "METADATAEXTENSION")
    public List<AttributeXml> extensions = new ArrayList<>();

    public List<FieldXml> fields() {
        return sourceFields.isEmpty() ? targetFields : sourceFields;
    }

    /** XMLINFO. */
    public static final class XmlInfo extends Part {
        @XmlElement(name = "XMLTEXT")
        public List<XmlText> texts = new ArrayList<>();
    }

    /** XMLTEXT, an embedded document. */
    public static final class XmlText extends Part {
        @XmlAttribute(name = "TYPE")
        public String type = "";

        @XmlAttribute(name = "TEXT")
        public String text = "";
    }
}
