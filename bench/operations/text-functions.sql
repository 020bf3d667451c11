-- customers
COPY (
  SELECT upper(name) || ' of ' || lower(city) AS shout,
    lpad(substr(name, 2, 5), 9, '*') AS padded,
    replace(email, 'example', 'test') AS host,
    instr(email, '@') + length(name) AS place
  FROM customers('day1')
) TO 'out.csv';
