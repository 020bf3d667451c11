-- customers
COPY (
  SELECT updated + INTERVAL 13 MONTH AS renewal,
    date_trunc('month', updated)::TIMESTAMP AS month_start,
    year(birth) AS born,
    strftime(updated, '%b %d, %Y %H:%M') AS shown
  FROM customers('day1')
) TO 'out.csv';
