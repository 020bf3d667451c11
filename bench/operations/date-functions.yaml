kind: target
name: out
file: out.csv
columns:
  - renewal datetime
  - month_start datetime
  - born integer
  - shown string
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: expression
    name: step
    ports:
      - renewal datetime = ADD_TO_DATE(updated, 'MM', 13)
      - month_start datetime = TRUNC(updated, 'MM')
      - born integer = GET_DATE_PART(birth, 'YYYY')
      - shown string = TO_CHAR(updated, 'Mon DD, YYYY HH24:MI')
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
