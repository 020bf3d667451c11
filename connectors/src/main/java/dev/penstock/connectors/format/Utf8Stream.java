package dev.penstock.connectors.format;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.StandardCharsets;

/** A file in any encoding, as UTF-8. Unlike a Reader, it knows the line of a byte that is not in the encoding. */
final class Utf8Stream extends InputStream {
    private final InputStream in;
    private final String file;
    private final CharsetDecoder decoder;
    private final ByteBuffer undecoded = ByteBuffer.allocate(1 << 15);
    private final CharBuffer decoded = CharBuffer.allocate(1 << 16);
    private ByteBuffer ready = ByteBuffer.allocate(0);
    private long line = 1;
    private boolean ended;

    Utf8Stream(InputStream in, Charset charset, String file) {
        this.in = in;
        this.file = file;
        decoder = charset.newDecoder();
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int from, int length) throws IOException {
        while (!ready.hasRemaining()) {
            if (ended) {
                return -1;
            }
            decodeMore();
        }
        int count = Math.min(length, ready.remaining());
        ready.get(into, from, count);
        return count;
    }

    private void decodeMore() throws IOException {
        int got = in.read(undecoded.array(), undecoded.position(), undecoded.remaining());
        ended = got < 0;
        CoderResult result = decoder.decode(
                undecoded.position(undecoded.position() + Math.max(got, 0)).flip(), decoded.clear(), ended);
        undecoded.compact();
        String text = decoded.flip().toString();
        line += text.chars().filter(character -> character == '\n').count();
        if (result.isError()) {
            throw Encoding.wrong(file, line, decoder.charset());
        }
        ready = ByteBuffer.wrap(text.getBytes(StandardCharsets.UTF_8));
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
