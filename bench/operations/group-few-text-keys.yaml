kind: target
name: out
file: out.csv
columns:
  - name string(60)
  - total decimal(18,2)
  - people bigint
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: aggregator
    name: step
    groupBy: [name]
    ports:
      - total decimal(18,2) = SUM(balance)
      - people bigint = COUNT(*)
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
