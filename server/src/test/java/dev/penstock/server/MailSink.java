package dev.penstock.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** An SMTP server on loopback that keeps all it is told. */
public final class MailSink {
    private final ServerSocket socket;
    private final StringBuffer received = new StringBuffer();

    MailSink() {
        try {
            socket = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        Thread.ofPlatform().daemon().start(() -> {
            while (true) {
                try (Socket client = socket.accept()) {
                    converse(client);
                } catch (IOException cause) {
                    received.append(cause);
                }
            }
        });
    }

    private void converse(Socket client) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
        PrintStream out = new PrintStream(client.getOutputStream(), true, UTF_8);
        out.print("220 ready\r\n");
        StringBuilder mail = new StringBuilder();
        boolean inData = false;
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            mail.append(line).append('\n');
            inData = inData && !line.equals(".");
            if (!inData) {
                inData = line.equals("DATA");
                out.print(inData ? "354 go on\r\n" : line.equals("QUIT") ? "221 bye\r\n" : "250 ok\r\n");
            }
        }
        received.append(mail);
    }

    String url() {
        return "smtp://127.0.0.1:" + socket.getLocalPort();
    }

    public String received() {
        return received.toString();
    }
}
