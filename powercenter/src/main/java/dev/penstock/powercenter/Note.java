package dev.penstock.powercenter;

/** Something in an export that runs otherwise than in PowerCenter, or that Penstock does not know. It stops nothing. */
public record Note(String origin, String place, String message) {
    @Override
    public String toString() {
        return origin + ": " + (place.isEmpty() ? "" : place + ": ") + message;
    }
}
