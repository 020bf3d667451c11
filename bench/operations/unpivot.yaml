kind: target
name: out
file: out.csv
columns:
  - vendor_id integer
  - part string(20)
  - amount decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: trips}
  - kind: unpivot
    name: step
    keep: [vendor_id]
    columns: [fare_amount, tip_amount, tolls_amount]
    namePort: part string(20)
    valuePort: amount decimal(12,2)
  - {kind: target, name: out}
links:
  - trips -> step
  - step -> out
