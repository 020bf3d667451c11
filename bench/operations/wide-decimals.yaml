kind: target
name: out
file: out.csv
columns:
  - big decimal(38,8)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: expression
    name: step
    ports:
      - big decimal(38,8) = total_amount * fare_amount * trip_distance * 1000000000.01
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
