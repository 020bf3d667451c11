package dev.penstock.model.workflow;

import org.jspecify.annotations.Nullable;

/** @param to addresses, separated by commas or semicolons */
public record Mail(
        String to, @Nullable String subject, @Nullable String text) {}
