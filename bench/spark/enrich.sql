CREATE TEMPORARY VIEW discounts (vendor_id INT, day DATE, discount DECIMAL(12, 2)) USING csv OPTIONS (path '../data/discounts.csv', header true);
INSERT OVERWRITE DIRECTORY 'out' USING csv OPTIONS (header true, timestampNTZFormat 'yyyy-MM-dd HH:mm:ss')
SELECT t.vendor_id, pickup_datetime, dropoff_datetime, passenger_count, trip_distance, pu_location_id, do_location_id, payment_type,
  fare_amount, total_amount, discount,
  CASE WHEN total_amount > 0 THEN round(total_amount * (1 - coalesce(discount, 0) * 0.01), 2) END AS total_after_discount
FROM trips t LEFT JOIN discounts d ON d.vendor_id = t.vendor_id AND d.day = CAST(pickup_datetime AS DATE)
WHERE pickup_datetime >= TIMESTAMP_NTZ '2024-01-11' AND pickup_datetime < TIMESTAMP_NTZ '2024-03-31';
