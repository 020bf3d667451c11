kind: target
name: out
file: out.csv
columns:
  - family string
  - masked string
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: expression
    name: step
    ports:
      - family string = REG_EXTRACT(email, '[a-z]+\.([a-z]+)[0-9]*@.*', 1)
      - masked string = REG_REPLACE(phone, '[0-4]', 'x')
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
