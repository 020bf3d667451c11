package dev.penstock.connectors.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.penstock.connectors.file.FileJob;
import dev.penstock.expression.error.Failure;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlTest {
    @TempDir
    Path folder;

    private final FileJob flat = FileJob.of("id integer", "name string");

    @Test
    void rowsTakeValuesFromInsideThemAndFromTheirAncestors() {
        FileJob job = FileJob.of(
                "{name: k, type: integer, path: '#'}",
                "{name: parent, type: integer, path: '../#'}",
                "{name: o, type: string, path: '../@id'}",
                "{name: total, type: integer, path: ../total}",
                "sku string",
                "{name: unit, type: string, path: './x:size/@unit'}",
                "size integer");
        String file = """
                <orders xmlns="urn:a" xmlns:x="urn:b" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
                  <order id="A"><line sku="p&amp;q"><x:size unit="kg"> 5 </x:size></line><line><SKU><![CDATA[<r>]]></SKU></line><total>7</total></order>
                  <note><line sku="no"/></note>
                  <order id="B"><line><sku xsi:nil="true"/><size/></line>
                  <line><sku>1</sku><sku>2</sku></line></order>
                </orders>""";
        assertThat(job.read(folder, "xml, rows: orders/order/line", file))
                .containsExactly("1|1|A|7|p&q|kg|5", "2|1|A|7|<r>|~|~", "3|2|B|~|~|~|~", "5 REPEATED_FIELD sku");
    }

    @Test
    void aFileDeclaresItsOwnEncoding() {
        for (String encoding : List.of("windows-1252", "UTF-16")) {
            assertThat(flat.read(
                            folder,
                            "xml",
                            ("<?xml version='1.0' encoding='" + encoding + "'?><a><b id='1' name='€é'/></a>")
                                    .getBytes(Charset.forName(encoding))))
                    .containsExactly("1|€é");
        }
        assertThatThrownBy(
                        () -> flat.read(folder, "xml", "<a>\n<b name='é'/></a>".getBytes(StandardCharsets.ISO_8859_1)))
                .hasMessageContaining("line 2");
    }

    @Test
    void entitiesAreNeverExpanded() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "hidden");
        assertThatThrownBy(() -> flat.read(
                        folder,
                        "xml",
                        "<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><a><b><name>x&e;</name></b></a>"))
                .isInstanceOf(Failure.class)
                .hasMessageNotContaining("hidden");
        assertThat(flat.read(folder, "xml", "<!DOCTYPE a SYSTEM 'missing.dtd'><a><b id='1' name='x'/></a>"))
                .containsExactly("1|x");
    }

    @Test
    void aPathThatFindsNothingIsNotAnEmptyLoad() {
        assertThatThrownBy(() -> flat.read(folder, "xml, rows: a/c", "<a><b id='1'/><b id='2'/></a>"))
                .hasMessageContaining("no element a/c, but it has b");
        assertThatThrownBy(() -> flat.read(folder, "xml", "<a><all><b id='1'/></all></a>"))
                .hasMessageContaining("any of the columns");
        assertThatThrownBy(() -> flat.read(folder, "xml", "<a><b id='1'/>"))
                .hasMessageContaining("cannot be read as XML");
        assertThat(flat.read(folder, "xml, rows: a/b", "<a/>")).isEmpty();
    }

    @Test
    void pathsAreWrittenAsElementsAndAttributes() throws IOException {
        FileJob job = FileJob.of("{name: city, type: string, path: at/city}", "{name: id, type: integer, path: '@id'}");
        assertThat(job.writtenText(folder, "xml, rows: all/one", "<b>|1", "~|~", "\0|3"))
                .endsWith("<all>\n<one id=\"1\"><at><city>&lt;b&gt;</city></at></one>\n<one/>\n</all>\n");
        assertThat(job.errors()).containsExactly("3 NOT_IN_ENCODING city");
    }

    @Test
    void aColumnThatNoRowHasFailsUnlessItIsOptional() {
        String file = "<a><item id='1'><nane>x</nane></item></a>";
        assertThatThrownBy(() -> flat.read(folder, "xml", file)).hasMessageContaining("has name; did you mean nane?");
        assertThatThrownBy(() -> flat.read(folder, "xml, rows: a/itme", file)).hasMessageContaining("but it has item");
        assertThat(FileJob.of("id integer", "name string optional").read(folder, "xml", file))
                .containsExactly("1|~");
    }
}
