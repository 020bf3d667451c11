package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import java.util.ArrayList;
import java.util.List;

/** POWERMART, the root of an export. */
public final class ExportXml extends Part {
    @XmlAttribute(name = "CREATION_DATE")
    public String created = "";

    @XmlElement(name = "REPOSITORY")
    public List<Repository> repositories = new ArrayList<>();

    /** REPOSITORY. */
    public static final class Repository extends Part {
        @XmlElement(name = "FOLDER")
        public List<FolderXml> folders = new ArrayList<>();
    }
}
