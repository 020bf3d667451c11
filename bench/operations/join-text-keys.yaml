kind: target
name: out
file: out.csv
columns:
  - cust_id string(10)
  - name string(60)
  - balance decimal(12,2)
  - old_balance decimal(12,2)
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - {kind: source, name: day2}
  - {kind: joiner, name: step, join: master_outer, prefix: old_, condition: cust_id = cust_id}
  - {kind: target, name: out}
links:
  - day1 -> step[master]
  - day2 -> step[detail]
  - step -> out
