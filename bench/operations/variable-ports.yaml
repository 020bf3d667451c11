kind: target
name: out
file: out.csv
columns:
  - id bigint
  - running decimal(18,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: expression
    name: step
    ports:
      - var so_far decimal(18,2) = so_far + balance
      - running decimal(18,2) = so_far
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
