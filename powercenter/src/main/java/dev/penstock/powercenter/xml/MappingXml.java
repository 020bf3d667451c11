package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;

/** MAPPING or MAPPLET. */
public final class MappingXml extends Part {
    @XmlAttribute(name = "NAME")
    public String name = "";

    @XmlAttribute(name = "DESCRIPTION")
    public String description = "";

    @XmlAttribute(name = "ISVALID")
    public String valid = "";

    @XmlElement(name = "TRANSFORMATION")
    public List<TransformationXml> transformations = new ArrayList<>();

    @XmlElement(name = "INSTANCE")
    public List<Instance> instances = new ArrayList<>();

    @XmlElement(name = "CONNECTOR")
    public List<Connector> connectors = new ArrayList<>();

    @XmlElement(name = "TARGETLOADORDER")
    public List<LoadOrder> loadOrder = new ArrayList<>();

    @XmlElement(name = "MAPPINGVARIABLE")
    public List<Variable> variables = new ArrayList<>();

    /** INSTANCE, one use of a source, target, transformation or mapplet. */
    public static final class Instance extends Part {
        @XmlAttribute(name = "NAME")
        public String name = "";

        @XmlAttribute(name = "DESCRIPTION")
        public String description = "";

        @XmlAttribute(name = "TYPE")
        public String type = "";

        @XmlAttribute(name = "REUSABLE")
        public String reusable = "";

        @XmlAttribute(name = "TRANSFORMATION_NAME")
        public String definition = "";

        @XmlAttribute(name = "TRANSFORMATION_TYPE")
        public String kind = "";

        @XmlAttribute(name = "DBDNAME")
        public String database = "";

        @XmlAttribute(name = "ASSOCIATED_DSQ")
        public String qualifier = "";

        @XmlElement(name = "ASSOCIATED_SOURCE_INSTANCE")
        public List<AttributeXml> sources = new ArrayList<>();

        @XmlElement(name = "TABLEATTRIBUTE")
        public List<AttributeXml> attributes = new ArrayList<>();
    }

    /** CONNECTOR, a link between two ports. */
    public static final class Connector extends Part {
        @XmlAttribute(name = "FROMINSTANCE")
        public String fromInstance = "";

        @XmlAttribute(name = "FROMINSTANCETYPE")
        public String fromKind = "";

        @XmlAttribute(name = "FROMFIELD")
        public String fromField = "";

        @XmlAttribute(name = "TOINSTANCE")
        public String toInstance = "";

        @XmlAttribute(name = "TOINSTANCETYPE")
        public String toKind = "";

        @XmlAttribute(name = "TOFIELD")
        public String toField = "";
    }

    /** TARGETLOADORDER. */
    public static final class LoadOrder extends Part {
        @XmlAttribute(name = "TARGETINSTANCE")
        public String target = "";

        @XmlAttribute(name = "ORDER")
        public String order = "";
    }

    /** MAPPINGVARIABLE, a parameter or a variable. */
    public static final class Variable extends Part {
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

        @XmlAttribute(name = "DEFAULTVALUE")
        public String defaultValue = "";

        @XmlAttribute(name = "AGGFUNCTION")
        public String aggregation = "";

        @XmlAttribute(name = "ISPARAM")
        public String parameter = "";

        @XmlAttribute(name = "ISEXPRESSIONVARIABLE")
        public String expression = "";
    }
}
