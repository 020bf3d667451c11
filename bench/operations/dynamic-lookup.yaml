kind: target
name: out
file: out.csv
columns:
  - cust_id string(10)
  - NewLookupRow integer
---
kind: mapping
name: job
steps:
  - {kind: source, name: day2}
  - kind: lookup
    name: step
    source: day1
    prefix: old_
    columns: [cust_id string(10), "balance decimal(12,2)"]
    condition: cust_id = cust_id
    dynamic: {insertElseUpdate: true, columns: [{column: balance, value: balance}]}
  - {kind: target, name: out}
links:
  - day2 -> step
  - step -> out
