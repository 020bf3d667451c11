-- customers ordered
SET preserve_insertion_order = true;
COPY (
  SELECT id, sum(balance) OVER (ROWS UNBOUNDED PRECEDING) AS running FROM customers('day1')
) TO 'out.csv';
