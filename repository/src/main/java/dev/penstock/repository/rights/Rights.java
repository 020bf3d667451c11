package dev.penstock.repository.rights;

import dev.penstock.repository.account.Account;
import dev.penstock.repository.account.Role;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Groups, and who may do what. A folder or connection that no rule names is open to every user, as far as their role
 * goes. One that a rule names is closed to all but admins and those whom its rules name.
 */
public record Rights(List<UserGroup> groups, List<Rule> rules) {
    public static final Rights NONE = new Rights(List.of(), List.of());

    /** @param role the least that its members have */
    public record UserGroup(String name, Role role, List<String> members) {}

    /** Gives one user or one group rights on a folder, or on one connection in it. */
    public record Rule(
            String folder,
            @Nullable String connection,
            @Nullable String user,
            @Nullable String group,
            List<Right> rights) {
        public Rule {
            if ((user == null) == (group == null)) {
                throw new IllegalArgumentException("a rule names either a user or a group");
            }
        }
    }

    public List<UserGroup> groupsOf(String user) {
        return groups.stream()
                .filter(group -> group.members().stream().anyMatch(user::equalsIgnoreCase))
                .toList();
    }

    /** The higher of their own role and those of their groups. */
    public Role roleOf(Account account) {
        return groupsOf(account.name()).stream()
                .map(UserGroup::role)
                .reduce(account.role(), (one, other) -> one.includes(other) ? one : other);
    }

    /** By the rules on exactly this folder or connection. */
    boolean allow(String user, Right right, String folder, @Nullable String connection) {
        List<Rule> about = about(folder, connection);
        return about.isEmpty()
                || about.stream()
                        .filter(rule -> user.equalsIgnoreCase(rule.user())
                                || groupsOf(user).stream()
                                        .anyMatch(group -> group.name().equalsIgnoreCase(rule.group())))
                        .anyMatch(rule -> rule.rights().contains(right)
                                || (right == Right.READ && !rule.rights().isEmpty()));
    }

    List<Rule> about(String folder, @Nullable String connection) {
        return rules.stream()
                .filter(rule -> rule.folder().equalsIgnoreCase(folder)
                        && (connection == null
                                ? rule.connection() == null
                                : connection.equalsIgnoreCase(rule.connection())))
                .toList();
    }

    /** With the rules of one connection on another too, in place of any that its name had. */
    public Rights copying(String folder, String connection, String to) {
        return new Rights(
                groups,
                Stream.concat(
                                withoutConnection(folder, to).rules.stream(),
                                about(folder, connection).stream()
                                        .map(rule ->
                                                new Rule(rule.folder(), to, rule.user(), rule.group(), rule.rights())))
                        .toList());
    }

    public Rights withoutConnection(String folder, String connection) {
        List<Rule> its = about(folder, connection);
        return new Rights(
                groups, rules.stream().filter(rule -> !its.contains(rule)).toList());
    }

    /** So that a later user of the same name inherits nothing. Their rules stay, empty, to keep folders closed. */
    public Rights without(String user) {
        return new Rights(
                groups.stream()
                        .map(group -> new UserGroup(
                                group.name(),
                                group.role(),
                                group.members().stream()
                                        .filter(member -> !member.equalsIgnoreCase(user))
                                        .toList()))
                        .toList(),
                rules.stream()
                        .map(rule -> user.equalsIgnoreCase(rule.user())
                                ? new Rule(rule.folder(), rule.connection(), rule.user(), null, List.of())
                                : rule)
                        .toList());
    }
}
