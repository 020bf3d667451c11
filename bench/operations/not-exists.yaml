kind: target
name: out
file: out.csv
columns:
  - id bigint
  - cust_id string(10)
  - phone string(11)
  - name string(60)
  - city string(40)
  - email string(80)
  - segment string(12)
  - balance decimal(12,2)
  - birth date
  - updated datetime
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - {kind: source, name: day2}
  - {kind: exists, name: step, not: true, condition: id = id AND updated = updated}
  - {kind: target, name: out}
links:
  - day1 -> step[other]
  - day2 -> step
  - step -> out
