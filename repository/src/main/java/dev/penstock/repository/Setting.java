package dev.penstock.repository;

import java.util.Locale;

/** What {@code penstock.properties} in a home may set. docs/settings.md describes each. */
public enum Setting {
    REPOSITORY_URL(""),
    REPOSITORY_USER(""),
    REPOSITORY_PASSWORD(""),
    KEY_FILE("secret.key"),
    PUBLIC_URL(""),
    TLS_KEYSTORE(""),
    TLS_PASSWORD(""),
    LOGIN_IDLE_MINUTES("480"),
    LIMIT_UPLOAD_MEGABYTES("64"),
    LIMIT_REQUESTS_PER_SECOND("200"),
    RETENTION_RUN_DAYS("400"),
    RETENTION_LOG_DAYS("90"),
    RETENTION_AUDIT_DAYS("800"),
    SHUTDOWN_WAIT_SECONDS("20"),
    MAX_SESSIONS(Integer.toString(Math.max(4, Runtime.getRuntime().availableProcessors()))),
    SMTP_URL(""),
    MAIL_FROM("penstock@localhost"),
    PATH_MAP("");

    final String standard;

    Setting(String standard) {
        this.standard = standard;
    }

    public String key() {
        return name().toLowerCase(Locale.ROOT).replace('_', '.');
    }
}
