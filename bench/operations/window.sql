-- customers
COPY (
  SELECT id, row_number() OVER w AS place, lag(balance) OVER w AS previous FROM customers('day1') WINDOW w AS (PARTITION BY name ORDER BY updated, id)
) TO 'out.csv';
