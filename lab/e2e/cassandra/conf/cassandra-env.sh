# shellcheck shell=sh
JVM_OPTS="$JVM_OPTS -javaagent:/opt/cassandra/lib/jamm-0.4.0.jar -Dcassandra.jmx.local.port=7199"
