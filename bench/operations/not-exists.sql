-- customers
COPY (
  FROM customers('day2') ANTI JOIN customers('day1') USING (id, updated)
) TO 'out.csv';
