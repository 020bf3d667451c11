package dev.penstock.connectors.file;

import dev.penstock.connectors.delimited.DelimitedReader;
import dev.penstock.connectors.delimited.DelimitedWriter;
import dev.penstock.connectors.excel.ExcelReader;
import dev.penstock.connectors.excel.ExcelWriter;
import dev.penstock.connectors.fixed.FixedWidthReader;
import dev.penstock.connectors.fixed.FixedWidthWriter;
import dev.penstock.connectors.format.FormatReader;
import dev.penstock.connectors.format.FormatWriter;
import dev.penstock.connectors.format.Reading;
import dev.penstock.connectors.format.Sightings;
import dev.penstock.connectors.json.JsonReader;
import dev.penstock.connectors.json.JsonWriter;
import dev.penstock.connectors.parquet.ParquetReader;
import dev.penstock.connectors.parquet.ParquetWriter;
import dev.penstock.connectors.xml.XmlReader;
import dev.penstock.connectors.xml.XmlWriter;
import dev.penstock.engine.plan.WriteRequest;
import dev.penstock.model.file.Delimited;
import dev.penstock.model.file.Excel;
import dev.penstock.model.file.FileFormat;
import dev.penstock.model.file.FixedWidth;
import dev.penstock.model.file.JsonFile;
import dev.penstock.model.file.Parquet;
import dev.penstock.model.file.XmlFile;
import java.io.IOException;

/** The reader and the writer of each format. A format's library is loaded only when its class is first used. */
final class Formats {
    private Formats() {}

    static FormatReader reader(Reading reading, Sightings sightings) throws IOException {
        return switch (reading.format()) {
            case Delimited format -> new DelimitedReader(reading, format);
            case FixedWidth format -> new FixedWidthReader(reading, format);
            case Excel format -> ExcelReader.open(reading, format);
            case JsonFile format -> JsonReader.open(reading, format, sightings);
            case XmlFile format -> XmlReader.open(reading, format, sightings);
            case Parquet format -> ParquetReader.open(reading);
        };
    }

    static FormatWriter writer(WriteRequest request, FileFormat layout) {
        return switch (layout) {
            case Delimited format -> new DelimitedWriter(request, format);
            case FixedWidth format -> new FixedWidthWriter(request, format);
            case Excel format -> ExcelWriter.of(request, format);
            case JsonFile format -> JsonWriter.of(request, format);
            case XmlFile format -> XmlWriter.of(request, format);
            case Parquet format -> ParquetWriter.of(request, format);
        };
    }
}
