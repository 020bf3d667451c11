COPY (
  SELECT 1 + below(n, 'vendor', 4) AS vendor_id, pickup AS pickup_datetime,
    pickup + to_seconds(60 + below(n, 'ride', 3600)) AS dropoff_datetime, 1 + below(n, 'people', 6) AS passenger_count,
    money(distance) AS trip_distance, 1 + below(n, 'rate', 5) AS rate_code, if(chance(n, 'flag', 1), 'Y', 'N') AS store_and_fwd_flag,
    1 + below(n, 'from', 1000) AS pu_location_id, 1 + below(n, 'to', 1000) AS do_location_id, 1 + below(n, 'payment', 4) AS payment_type,
    money(fare) AS fare_amount, money(extra) AS extra, money(50) AS mta_tax, money(tip) AS tip_amount, money(tolls) AS tolls_amount,
    money(30) AS improvement_surcharge, money((fare + extra + tip + tolls + 330) * if(chance(n, 'refund', 1), -1, 1)) AS total_amount,
    money(250) AS congestion_surcharge
  FROM (
    SELECT n, TIMESTAMP '2024-01-01' + to_seconds(below(n, 'pickup', 100 * 86400)) AS pickup, 10 + below(n, 'distance', 2000) AS distance,
      250 + distance * 5 // 2 AS fare, 50 * below(n, 'extra', 3) AS extra, below(n, 'tip', 1500) AS tip, if(chance(n, 'toll', 8), 655, 0) AS tolls
    FROM range(scaled(5000000)) rows(n))
) TO 'trips.csv';

COPY (
  SELECT 1 + n // 100 AS vendor_id, DATE '2024-01-01' + (n % 100)::INTEGER AS day, money(100 + below(n, 'discount', 2400)) AS discount
  FROM range(300) rows(n) WHERE chance(n, 'offered', 70)
) TO 'discounts.csv';

COPY (SELECT money(2 * n) AS low, money(2 * n + 2) AS high, n AS band FROM range(5000) rows(n)) TO 'bands.csv';
