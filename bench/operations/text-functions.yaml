kind: target
name: out
file: out.csv
columns:
  - shout string
  - padded string
  - host string
  - place integer
---
kind: mapping
name: job
steps:
  - {kind: source, name: day1}
  - kind: expression
    name: step
    ports:
      - shout string = UPPER(name) || ' of ' || LOWER(city)
      - padded string = LPAD(SUBSTR(name, 2, 5), 9, '*')
      - host string = REPLACESTR(1, email, 'example', 'test')
      - place integer = INSTR(email, '@') + LENGTH(name)
  - {kind: target, name: out}
links:
  - day1 -> step
  - step -> out
