package dev.penstock.server.web;

import dev.penstock.expression.error.Failure;
import dev.penstock.server.Backend;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Open to all. Live means that the process answers; ready, that it takes runs and its repository answers. */
@WebServlet({"/health", "/health/ready", "/health/live"})
public class Health extends HttpServlet {
    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        boolean up = request.getServletPath().endsWith("/live") || ready(Backend.get());
        response.setStatus(up ? 200 : 503);
        response.setContentType("application/json");
        response.getWriter().print(up ? "{\"status\":\"UP\"}" : "{\"status\":\"DOWN\"}");
    }

    private static boolean ready(Backend backend) {
        try {
            return backend.ready()
                    && !backend.home
                            .database()
                            .call(sql -> sql.list("SELECT schema_version FROM repository_info", row -> row.getInt(1)))
                            .isEmpty();
        } catch (Failure unreachable) {
            return false;
        }
    }
}
