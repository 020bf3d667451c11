-- customers
COPY (
  SELECT regexp_extract(email, '^[a-z]+\.([a-z]+)[0-9]*@.*$', 1) AS family,
    regexp_replace(phone, '[0-4]', 'x', 'g') AS masked
  FROM customers('day1')
) TO 'out.csv';
