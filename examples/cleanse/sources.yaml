kind: source
name: corporations
description: The first fields of a state's register of corporations. A record has 1,170 bytes; the rest is not read.
format:
  kind: fixed-width
  recordLength: 1170
columns:
  - cor_number string(12)
  - cor_name string(48)
  - cor_status string(1)
  - filing_type string(15)
  - mail_add_1 string(42)
  - mail_add_2 string(42)
  - mail_city string(28)
  - mail_state string(2)
  - mail_zip string(10)
  - mail_country string(2)
  - {name: file_date, type: date, format: MMDDYYYY}
  - {name: source_file, type: string, holds: file_name}
---
kind: source
name: zips
file: zips.csv
columns:
  - code string(5)
  - city string(28)
  - state string(2)
