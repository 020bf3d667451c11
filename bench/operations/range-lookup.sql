-- trips
SET asof_loop_join_threshold = 0;
COPY (
  SELECT total_amount, if(high > total_amount, band, NULL) AS band FROM trips()
  ASOF LEFT JOIN read_csv('../data/bands.csv', types = {low: 'DECIMAL(12,2)', high: 'DECIMAL(12,2)'}) ON total_amount >= low
) TO 'out.csv';
