<configuration>
  <appender name="file" class="ch.qos.logback.core.FileAppender">
    <file>/var/log/cassandra/system.log</file>
    <encoder><pattern>%date{HH:mm:ss.SSS} %level [%thread] %msg%n</pattern></encoder>
  </appender>
  <root level="INFO"><appender-ref ref="file"/></root>
</configuration>
