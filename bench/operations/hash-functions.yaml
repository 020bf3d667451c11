kind: target
name: out
file: out.csv
columns:
  - short string
  - long string
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: expression
    name: step
    ports:
      - short string = MD5(cust_id || name)
      - long string = SHA256(cust_id || phone)
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
