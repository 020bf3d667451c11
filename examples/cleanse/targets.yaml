kind: target
name: clean
file: out/corporations.csv
columns:
  - cor_number string(12)
  - cor_name string(48)
  - mail_add_1 string(42)
  - mail_city string(28)
  - mail_state string(2)
  - zip string(5)
  - file_date date
---
kind: target
name: address_errors
table: ADDRESS_ERRORS
columns:
  - cor_number string(12)
  - cor_name string(48)
  - mail_city string(28)
  - mail_state string(2)
  - zip string(5)
  - reason string(60)
  - source_file string(500)
  - loaded_at datetime
