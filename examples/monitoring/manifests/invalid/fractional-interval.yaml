# refused at spec.groups[0].interval
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: availability
spec:
  groups:
    - name: availability
      interval: 1.5h
      partial_response_strategy: Warn
      rules:
        - record: job:up:ratio
          expr: avg by (job) (up)
        - alert: JobDown
          expr: job:up:ratio == 0
          for: 1h30m
          keep_firing_for: 5m
          labels:
            severity: page
        - alert: Heartbeat
          expr: 1
