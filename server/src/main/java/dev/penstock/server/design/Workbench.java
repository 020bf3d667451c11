package dev.penstock.server.design;

import dev.penstock.model.catalog.Catalog;
import dev.penstock.repository.Home;
import dev.penstock.repository.rights.Access;
import dev.penstock.repository.rights.Right;
import dev.penstock.server.security.Caller;
import dev.penstock.server.security.ServerGrants;
import dev.penstock.service.run.Starter;
import dev.penstock.service.state.ServiceHome;
import jakarta.enterprise.context.RequestScoped;
import jakarta.inject.Inject;

/** What the caller designs with. */
@RequestScoped
public class Workbench {
    @Inject
    Home home;

    @Inject
    Caller caller;

    @Inject
    ServerGrants grants;

    /** The definitions that they may read, with their secrets: never for an answer. */
    public Catalog readable() {
        Access access = caller.access();
        return new Catalog(home.definitions().catalog().all().stream()
                .filter(filed -> access.may(Right.READ, filed))
                .toList());
    }

    public ServiceHome home() {
        return new ServiceHome(home.directory());
    }

    public Starter starter() {
        return new Starter(caller.name(), "designer", grants, home.files(), null);
    }
}
