package dev.penstock.server.definitions;

import dev.penstock.repository.Home;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Right;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import java.util.List;
import java.util.stream.Stream;

/** The folders that the caller may read. */
@Path("folders")
@RequestScoped
public class FolderResource {
    /** @param rights the caller's */
    public record FolderView(String name, List<Right> rights) {}

    @Inject
    Home home;

    @Inject
    Caller caller;

    @GET
    @RolesAllowed(Roles.VIEWER)
    public List<FolderView> listFolders() {
        Access access = caller.access();
        return home.definitions().folders().stream()
                .map(name -> new FolderView(
                        name,
                        Stream.of(Right.values())
                                .filter(right -> access.may(right, name))
                                .toList()))
                .filter(folder -> !folder.rights().isEmpty())
                .toList();
    }

    @PUT
    @Path("{folder}")
    @RolesAllowed(Roles.DESIGNER)
    public void createFolder(@PathParam("folder") String folder) {
        caller.require(Right.WRITE, folder);
        home.definitions().createFolder(folder);
    }

    @DELETE
    @Path("{folder}")
    @RolesAllowed(Roles.DESIGNER)
    public void deleteFolder(@PathParam("folder") String folder) {
        caller.require(Right.WRITE, folder);
        home.definitions().deleteFolder(folder);
    }
}
