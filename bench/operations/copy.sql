-- customers
COPY (
  FROM customers('day1')
) TO 'out.csv';
