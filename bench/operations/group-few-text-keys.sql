-- customers
COPY (
  SELECT name, sum(balance) AS total, count(*) AS people FROM customers('day1') GROUP BY name
) TO 'out.csv';
