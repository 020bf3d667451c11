kind: target
name: out
file: out.csv
columns:
  - pu_location_id integer
  - passenger_count integer
  - tip_amount decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: distinct
    name: step
    ports:
      - pu_location_id integer
      - passenger_count integer
      - tip_amount decimal(12,2)
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
