package dev.penstock.repository.account;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

@Entity
@Table(name = "api_token")
class TokenRow {
    @Id
    String id = "";

    String account = "";
    String label = "";

    @Column(name = "secret_hash")
    String secretHash = "";

    @Column(name = "created_at")
    long createdAt;

    @Column(name = "expires_at")
    @Nullable
    Long expiresAt;

    Tokens.Token describe() {
        return new Tokens.Token(
                id,
                account,
                label,
                Instant.ofEpochMilli(createdAt),
                expiresAt == null ? null : Instant.ofEpochMilli(expiresAt));
    }
}
