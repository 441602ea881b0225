# For `promtool test rules`. The clock starts at 0.
rule_files: [../../systemd/scdd.rules.yml]
evaluation_interval: 5m

tests:
  - name: only a lasting failure of a job that is not paused alerts
    interval: 5m
    input_series:
      - {series: 'scdd_job_failing{job="node", exported_job="broken"}', values: 0 1x10}
      - {series: 'scdd_job_failing{job="node", exported_job="hiccup"}', values: 0 1 0 1 0 1 0}
      - {series: 'scdd_job_failing{job="node", exported_job="resting"}', values: 1x10}
      - {series: 'scdd_job_paused{job="node", exported_job="resting"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 15m, alertname: ScddJobFailing, exp_alerts: []}
      - eval_time: 25m
        alertname: ScddJobFailing
        exp_alerts:
          - exp_labels: {severity: critical, job: node, exported_job: broken}
            exp_annotations:
              summary: scdd job broken keeps failing
              description: "`scdd status` gives the reason."

  - name: only a scheduled job that should have run is stale
    interval: 5m
    input_series:
      - {series: 'scdd_last_success_timestamp_seconds{job="stale"}', values: 60x400}
      - {series: 'scdd_job_scheduled{job="stale"}', values: 1x400}
      - {series: 'scdd_last_success_timestamp_seconds{job="fresh"}', values: 0+300x400}
      - {series: 'scdd_job_scheduled{job="fresh"}', values: 1x400}
      - {series: 'scdd_last_success_timestamp_seconds{job="restarted"}', values: 0+300x200 0x200}
      - {series: 'scdd_job_scheduled{job="restarted"}', values: 1x400}
      - {series: 'scdd_last_success_timestamp_seconds{job="young"}', values: _x300 0x100}
      - {series: 'scdd_job_scheduled{job="young"}', values: _x300 1x100}
      - {series: 'scdd_last_success_timestamp_seconds{job="on_demand"}', values: 60x400}
      - {series: 'scdd_job_scheduled{job="on_demand"}', values: 0x400}
      - {series: 'scdd_last_success_timestamp_seconds{job="resting"}', values: 60x400}
      - {series: 'scdd_job_scheduled{job="resting"}', values: 1x400}
      - {series: 'scdd_job_paused{job="resting"}', values: 1x400}
    alert_rule_test:
      - {eval_time: 25h, alertname: ScddJobStale, exp_alerts: []}
      - eval_time: 27h
        alertname: ScddJobStale
        exp_alerts:
          - exp_labels: {severity: warning, job: stale}
            exp_annotations:
              summary: scdd job stale has had no good run for 26 hours
              description: Its source is silent or not ready, its run is stuck, or the service is down.
