package dev.penstock.server.web;

/** The body of every answer that is not a success. */
public record ApiError(String message) {}
