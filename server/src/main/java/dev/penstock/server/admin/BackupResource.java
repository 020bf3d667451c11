package dev.penstock.server.admin;

import dev.penstock.repository.Home;
import dev.penstock.repository.backup.Backup;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import dev.penstock.server.web.Downloads;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** A backup, taken while the server works. */
@Path("backup")
@RequestScoped
public class BackupResource {
    @Inject
    Home home;

    @Inject
    Caller caller;

    @GET
    @Produces("application/zip")
    @RolesAllowed(Roles.ADMIN)
    public Response downloadBackup() {
        caller.note("the whole home");
        return Downloads.of("penstock-" + LocalDate.now(ZoneOffset.UTC) + ".zip", out -> Backup.write(home, out));
    }
}
