package dev.penstock.powercenter.xml;

import jakarta.xml.bind.annotation.XmlAnyAttribute;
import jakarta.xml.bind.annotation.XmlAnyElement;
import jakarta.xml.bind.annotation.XmlTransient;
import java.util.List;
import java.util.Map;
import javax.xml.namespace.QName;
import org.jspecify.annotations.Nullable;
import org.w3c.dom.Element;

/** An element of an export, as JAXB fills it. An attribute that is absent reads as empty. */
@XmlTransient
public abstract class Part {
    /** What no field takes. The reader reports and then forgets it. */
    @XmlAnyAttribute
    @Nullable
    Map<QName, String> otherAttributes;

    @XmlAnyElement
    @Nullable
    List<Element> otherElements;
}
