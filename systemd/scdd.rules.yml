# Prometheus alerts for scdd. Unless the scrape has honor_labels, scdd's label job arrives as exported_job.
groups:
  - name: scdd
    rules:
      - alert: ScddJobFailing
        expr: scdd_job_failing == 1 unless scdd_job_paused == 1
        for: 15m
        labels:
          severity: critical
        annotations:
          summary: "scdd job {{ or $labels.exported_job $labels.job }} keeps failing"
          description: "`scdd status` gives the reason."

      # 26 hours suit a job that has work at least daily. Looking back bridges a restart of the service,
      # and the offset spares a job that is younger than that.
      - alert: ScddJobStale
        expr: |
          time() - max_over_time(scdd_last_success_timestamp_seconds[26h]) > 26 * 3600
            and scdd_job_scheduled == 1
            and scdd_job_scheduled offset 26h
            unless scdd_job_paused == 1
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: "scdd job {{ or $labels.exported_job $labels.job }} has had no good run for 26 hours"
          description: "Its source is silent or not ready, its run is stuck, or the service is down."
