package dev.penstock.repository.account;

import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;

@Entity
@Table(name = "account")
class AccountRow {
    @Id
    @Column(name = "lookup_key")
    String lookupKey = "";

    String name = "";

    @Column(name = "password_hash")
    String passwordHash = "";

    @Column(name = "role_name")
    String role = "";

    int disabled;

    Account describe() {
        return new Account(name, Role.valueOf(role), disabled != 0);
    }
}
