#!/usr/bin/env bash
# Part of bench/run --spark: a file job runs on Spark beside spark/NAME.sql, the same job in Spark SQL.
# Both sides get one local Spark on every core, with the same heap. Spark SQL leaves its output in parts.
# shellcheck disable=SC2154 # bench/run sets the variables

spark_workload() {
  local words java jars=$bench/../spark/target/home/jars folder package options=()
  [ -f "$bench/spark/$1.sql" ] || { echo "There is no Spark workload $1." >&2 && exit 2; }
  read -ra words <"$bench/workloads/$1.sql"
  make_data "${words[1]}"
  cp "$bench/workloads/$1.yaml" "$work/ours/job.yaml"
  printf 'spark.driver.memory 4g\n' >"$work/spark-defaults.conf"
  JAVA_HOME=$("$penstock" --java-home)
  java=$JAVA_HOME/bin/java
  export JAVA_HOME SPARK_HOME='' SPARK_CONF_DIR=$work SPARK_LOCAL_IP=127.0.0.1
  # A driver with no requests builds what is missing, and ends.
  "$bench/../spark/driver" local prepare "$(mktemp -d)" </dev/null >"$work/prepare.log" 2>&1
  "${java}c" -proc:none -cp "$jars/*" -d "$work/peer" "$bench/../spark/src/test/java/dev/penstock/spark/SparkSql.java"
  for package in java.lang java.lang.invoke java.nio java.util jdk.internal.misc jdk.internal.ref sun.nio.ch sun.util.calendar; do
    options+=("--add-opens=java.base/$package=ALL-UNNAMED")
  done
  for _ in $(seq "$runs"); do
    rm -f "$work"/ours/out* && sync
    timed ours "$penstock" run sources.yaml job.yaml --mapping job --home "$work/penstock" --spark 'local[*]'
    rm -rf "$work"/peer/out* && sync
    timed peer "$java" -Xmx4g "${options[@]}" -cp ".:$jars/*" dev.penstock.spark.SparkSql "$bench/spark/sources.sql" "$bench/spark/$1.sql"
  done
  for folder in "$work"/peer/out*; do
    require_same "$1: ${folder##*/}" "$(fingerprint "$work/ours/${folder##*/}.csv" "${words[2]:-}")" "$(fingerprint "$folder/*.csv" "${words[2]:-}")"
  done
  report "$1" "Spark SQL"
}
