kind: target
name: out
file: out.csv
columns:
  - share decimal(12,4)
  - root decimal(12,3)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: expression
    name: step
    ports:
      - share decimal(12,4) = tip_amount / fare_amount
      - root decimal(12,3) = SQRT(trip_distance)
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
