kind: target
name: out
file: out.csv
columns:
  - pu_location_id integer
  - mean decimal(12,3)
  - spread decimal(12,3)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: aggregator
    name: step
    groupBy: [pu_location_id]
    ports:
      - pu_location_id integer
      - in fare_amount double
      - mean double = AVG(fare_amount)
      - spread double = STDDEV(fare_amount)
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
