kind: target
name: out
file: out.csv
columns:
  - pu_location_id integer
  - total_amount decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - {kind: rank, name: step, groupBy: [pu_location_id], rankBy: total_amount, ranks: "10"}
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
