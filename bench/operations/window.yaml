kind: target
name: out
file: out.csv
columns:
  - id bigint
  - place bigint
  - previous decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: window
    name: step
    groupBy: [name]
    orderBy: [updated, id]
    ports:
      - place bigint = ROW_NUMBER()
      - previous decimal(12,2) = LAG(balance)
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
