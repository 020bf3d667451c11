package dev.penstock.model;

/** A place on the designer's canvas. */
public record Position(int x, int y) {}
