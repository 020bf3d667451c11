package dev.penstock.server.boot;

import dev.penstock.repository.Home;
import dev.penstock.repository.HomeServer;
import dev.penstock.server.Backend;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** What `penstock serve` runs. */
public final class Server implements HomeServer {
    @Override
    public void serve(Path directory, String address, int port, @Nullable Path examples, PrintWriter out) {
        Payara.requireFree(address, port);
        Home home = Home.open(directory);
        Payara payara = new Payara(home, address, port);
        // Opening the repository and booting the container each take seconds, so they overlap.
        CompletableFuture<Backend> opening =
                CompletableFuture.supplyAsync(() -> new Backend(home), Thread.ofPlatform()::start);
        CompletableFuture<Void> prepared = opening.thenAccept(backend -> FirstStart.prepare(backend, examples, out));
        Backend.publish(prepared.thenCompose(done -> opening));
        payara.boot();
        Backend backend = Backend.get();
        payara.requireDeployed();
        Runtime.getRuntime().addShutdownHook(new Thread(backend::close, "shutdown"));
        backend.start(payara.url(), payara.localUrl());
        out.println("Penstock is ready at " + payara.url() + " (home " + home.directory() + ")");

        new CompletableFuture<Void>().join();
    }
}
