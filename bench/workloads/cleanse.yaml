kind: source
name: providers
file: ../data/providers.dat
format: {kind: fixed-width, recordLength: 1171}
columns:
  - id string(10) at 0 width 10
  - last_name string(35) at 10 width 35
  - first_name string(20) at 45 width 20
  - address1 string(55) at 465 width 55
  - address2 string(55) at 520 width 55
  - city string(40) at 575 width 40
  - state string(2) at 615 width 2
  - zip string(9) at 617 width 9
  - phone string(14) at 626 width 14
  - amount string(10) at 640 width 10
---
kind: source
name: zips
file: ../data/zips.csv
columns: [zip string(5), city string(40), state string(2)]
---
kind: target
name: out
file: out.csv
columns: [id string(10), last_name string(35), first_name string(20), address1 string(55), address2 string(55), city string(40), state string(2), zip string(5), phone string(14), amount string(10)]
---
kind: target
name: errors
file: out-errors.csv
columns: [id string(10), last_name string(35), first_name string(20), address1 string(55), address2 string(55), city string(40), state string(2), zip string(5), phone string(14), amount string(10)]
---
kind: mapping
name: job
steps:
  - {kind: source, name: providers}
  - {kind: expression, name: cut, ports: ["zip string(5) = SUBSTR(zip, 1, 5)"]}
  - kind: router
    name: sort_out
    groups: [{name: broken, condition: ISNULL(city) OR ISNULL(state)}]
  - {kind: lookup, name: repair, source: zips, prefix: known_, condition: zip = zip, noMatchOutput: true}
  - {kind: union, name: together, groups: [good, repaired]}
  - {kind: target, name: out}
  - {kind: target, name: errors}
links:
  - providers -> cut
  - cut -> sort_out
  - sort_out[broken] -> repair
  - sort_out[default] -> together[good]
  - repair -> together[repaired]
  - repair.known_city -> together[repaired].city
  - repair.known_state -> together[repaired].state
  - together -> out
  - repair[noMatch] -> errors
