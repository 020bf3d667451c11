package dev.penstock.server.web;

import dev.penstock.server.security.Gate;
import jakarta.servlet.annotation.WebServlet;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.regex.Pattern;

/** The browser app's files. Any other path without a file type is one of its routes, and gets its first page. */
@WebServlet(urlPatterns = "/", loadOnStartup = Integer.MAX_VALUE)
public class Pages extends HttpServlet {
    private static final String ROOT = "/designer-web/dist";
    private static final Pattern PLAIN_FILE = Pattern.compile("(/[\\w-][\\w.-]*+)++");

    /** This servlet starts last, so it starts only if all else did. */
    @Override
    public void init() {
        ApiApplication.setDeployed(true);
    }

    @Override
    public void destroy() {
        ApiApplication.setDeployed(false);
    }

    @Override
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String path = request.getServletPath();
        boolean asset = path.startsWith("/assets/");
        // Assets have their content's hash in their names.
        response.setHeader("Cache-Control", asset ? "public, max-age=31536000, immutable" : "no-cache");
        if (!(path.contains(".") && PLAIN_FILE.matcher(path).matches() && send(path, response))
                && (asset || !send("/index.html", response))) {
            response.setHeader("Cache-Control", "no-store");
            Gate.refuse(
                    response, 404, asset ? "There is no such file" : "This server was built without the browser app");
        }
    }

    private boolean send(String path, HttpServletResponse response) throws IOException {
        try (InputStream file = getServletContext().getResourceAsStream(ROOT + path)) {
            if (file != null) {
                response.setContentType(
                        Objects.requireNonNullElse(getServletContext().getMimeType(path), "application/octet-stream"));
                file.transferTo(response.getOutputStream());
            }
            return file != null;
        }
    }
}
