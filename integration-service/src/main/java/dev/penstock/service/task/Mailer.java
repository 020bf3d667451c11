package dev.penstock.service.task;

import dev.penstock.expression.error.Failure;
import dev.penstock.model.workflow.Mail;
import dev.penstock.service.run.ServiceSettings;
import dev.penstock.service.run.TaskContext;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Date;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends mail through the installation's SMTP server. */
public final class Mailer {
    private static final Pattern CODE = Pattern.compile("%([a-z])");
    private static final String TIMEOUT_MILLIS = "30000";

    private Mailer() {}

    /** @param codes what {@code %s} and its kin stand for */
    public static void send(Mail mail, Map<Character, String> codes, TaskContext task) {
        UnaryOperator<String> filled = written -> task.log()
                .secrets()
                .redact(CODE.matcher(task.parameters().fill(written, value -> value.replace("%", "\0")))
                        .replaceAll(found -> Matcher.quoteReplacement(
                                codes.getOrDefault(found.group(1).charAt(0), found.group())))
                        .replace("\0", "%"));
        String to = task.parameters().fill(mail.to());
        send(
                task.run().settings(),
                to,
                filled.apply(Objects.requireNonNullElse(mail.subject(), "")),
                filled.apply(Objects.requireNonNullElse(mail.text(), "")));
        task.log().info("Sent a mail to " + to);
    }

    @SuppressWarnings("JavaUtilDate")
    public static void send(ServiceSettings settings, String to, String subject, String text) {
        URI server = server(settings.smtpUrl());
        String[] login = server.getUserInfo() == null
                ? new String[0]
                : server.getUserInfo().split(":", 2);
        boolean secure = server.getScheme().equals("smtps");
        Properties properties = new Properties();
        properties.put("mail.from", settings.mailFrom());
        Map.of(
                        "host",
                        server.getHost(),
                        "port",
                        Integer.toString(server.getPort() > 0 ? server.getPort() : secure ? 465 : 25),
                        "ssl.enable",
                        Boolean.toString(secure),
                        "starttls.enable",
                        "true",
                        // A password never travels in the clear.
                        "starttls.required",
                        Boolean.toString(login.length == 2 && !secure),
                        "connectiontimeout",
                        TIMEOUT_MILLIS,
                        "timeout",
                        TIMEOUT_MILLIS)
                .forEach((name, value) -> properties.put("mail.smtp." + name, value));
        try {
            MimeMessage message = new MimeMessage(Session.getInstance(properties));
            message.setFrom(settings.mailFrom());
            message.setRecipients(Message.RecipientType.TO, InternetAddress.parse(to.replace(';', ','), true));
            message.setSubject(subject.replaceAll("\\R", " "), "UTF-8");
            message.setSentDate(new Date());
            message.setText(text, "UTF-8");
            if (login.length == 2) {
                Transport.send(message, login[0], login[1]);
            } else {
                Transport.send(message);
            }
        } catch (MessagingException cause) {
            throw Failure.external("Cannot send the mail to '" + to + "'", cause);
        }
    }

    private static URI server(@Nullable String url) {
        try {
            URI server = new URI(Objects.requireNonNullElse(url, ""));
            if (server.getHost() != null && String.valueOf(server.getScheme()).matches("smtps?")) {
                return server;
            }
        } catch (URISyntaxException wrong) {
            // Its message would quote the password.
        }
        throw Failure.user("To send mail, set PENSTOCK_SMTP_URL to smtp://[USER:PASSWORD@]HOST[:PORT]");
    }
}
