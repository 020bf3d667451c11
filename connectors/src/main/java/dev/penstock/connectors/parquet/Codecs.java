package dev.penstock.connectors.parquet;

import com.github.luben.zstd.Zstd;
import io.airlift.compress.lz4.Lz4Decompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.xerial.snappy.Snappy;

/** Compresses pages without the Hadoop runtime, through which Parquet's own factory goes. */
final class Codecs implements CompressionCodecFactory {
    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName name) {
        return new Codec(name);
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName name) {
        return new Codec(name);
    }

    @Override
    public void release() {}

    private static byte[] array(BytesInput bytes) throws IOException {
        return bytes.toInputStream().readNBytes(Math.toIntExact(bytes.size()));
    }

    private record Codec(CompressionCodecName name) implements BytesInputCompressor, BytesInputDecompressor {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            return switch (name) {
                case SNAPPY -> BytesInput.from(Snappy.compress(array(page)));
                case ZSTD -> BytesInput.from(Zstd.compress(array(page)));
                case GZIP -> {
                    ByteArrayOutputStream packed = new ByteArrayOutputStream();
                    try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
                        page.writeAllTo(out);
                    }
                    yield BytesInput.from(packed.toByteArray());
                }
                default -> page;
            };
        }

        @Override
        public BytesInput decompress(BytesInput page, int size) throws IOException {
            return switch (name) {
                case UNCOMPRESSED -> page;
                case SNAPPY -> BytesInput.from(Snappy.uncompress(array(page)));
                case ZSTD -> BytesInput.from(Zstd.decompress(array(page), size));
                case GZIP -> {
                    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(array(page)))) {
                        yield BytesInput.from(in.readNBytes(size));
                    }
                }
                case LZ4_RAW -> {
                    byte[] packed = array(page);
                    byte[] plain = new byte[size];
                    new Lz4Decompressor().decompress(packed, 0, packed.length, plain, 0, size);
                    yield BytesInput.from(plain);
                }
                default ->
                    throw new IOException("it is compressed with " + name + ". Use Snappy, gzip, Zstandard or LZ4");
            };
        }

        @Override
        public void decompress(ByteBuffer input, int packedSize, ByteBuffer output, int size) throws IOException {
            output.put(array(decompress(BytesInput.from(input.slice(input.position(), packedSize)), size)));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return name;
        }

        @Override
        public void release() {}
    }
}
